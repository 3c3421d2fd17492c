import type { CommandOutput, DeskFile, FilePreview } from '@kohana/core/protocol';
import { FileQuestionMark } from 'lucide-react';
import { lazy, Suspense, useCallback } from 'react';
import { Empty, Notice, pick, t, useQuery } from '../../../kit/index.ts';
import { Code } from '../../../markdown/Code.tsx';
import { Markdown } from '../../../markdown/Markdown.tsx';
import { coverAddress } from '../CoverDialog.tsx';
import { folderOf, useScope, within } from '../scope.ts';
import { ImageView } from './ImageView.tsx';
import { Scroller } from './Scroller.tsx';
import { Sheets } from './Sheets.tsx';
import './previews.css';

const OfficeView = lazy(() => import('./OfficeView.tsx'));
const PdfView = lazy(() => import('./PdfView.tsx'));

/** Past this, laying Markdown out would stall the window, so it is shown as plain text. */
const LONGEST_MARKDOWN = 300_000;
const LINES_A_BLOCK = /(?:.*\n){1,100}|.+$/g;

function LocalPicture({ path, alt }: { path: string; alt: string }) {
  const { data } = useQuery('desk.link', { ...useScope(), path });
  return data ? <img src={data.url} alt={alt} /> : <span className="muted">{alt}</span>;
}

function decoded(address: string): string {
  try {
    return decodeURI(address);
  } catch {
    return address;
  }
}

/** In blocks, which the browser lays out only as they come into view. */
function PlainText({ text }: { text: string }) {
  return [...text.matchAll(LINES_A_BLOCK)].map(({ 0: block, index }) => (
    <div key={index} className="desk-plain">
      {block}
    </div>
  ));
}

function OnlyTheStart() {
  return <Notice>{t('文件很长，这里只显示开头。', 'The file is long, so only its start is shown here.')}</Notice>;
}

function TextView({ file, preview }: { file: DeskFile; preview: Extract<FilePreview, { kind: 'text' }> }) {
  const { text, markdown, partial } = preview;
  const folder = folderOf(file.realPath);
  const localImage = useCallback(
    (source: string, alt: string) => (
      <LocalPicture path={source.startsWith('/') ? decoded(source) : within(folder, decoded(source))} alt={alt} />
    ),
    [folder],
  );
  const extension = /\.(\w+)$/.exec(file.name)?.[1]?.toLowerCase() ?? 'txt';
  const body = text.slice(markdown?.bodyStart);
  const isLong = body.length > LONGEST_MARKDOWN;
  const isPlain = isLong || extension === 'txt' || extension === 'log';
  return (
    <Scroller>
      {markdown?.cover && <img className="desk-cover" src={coverAddress(markdown.cover)} alt={t('封面', 'Cover')} />}
      <div className="desk-page">
        {partial && <OnlyTheStart />}
        {body.trim() === '' ? (
          <p className="muted">{t('这个文件是空的。', 'This file is empty.')}</p>
        ) : isPlain ? (
          <PlainText text={body} />
        ) : markdown ? (
          <Markdown text={body} localImage={localImage} />
        ) : (
          <Code code={body} language={extension} />
        )}
      </div>
    </Scroller>
  );
}

/** Nothing in a file runs: HTML is shown as code, and an SVG only as a picture. */
export function Preview({ file }: { file: CommandOutput<'desk.open'> }) {
  const { preview } = file;
  const url = `${file.url}?at=${file.modifiedAt}-${file.size}`;
  switch (preview.kind) {
    case 'text':
      return preview.sheets?.[0]?.rows.length ? (
        <Sheets sheets={preview.sheets} />
      ) : (
        <TextView file={file} preview={preview} />
      );
    case 'image':
      return <ImageView key={url} url={url} name={file.name} />;
    case 'pdf':
      return (
        <Suspense>
          <PdfView key={url} url={url} />
        </Suspense>
      );
    case 'document': {
      const asText = (
        <Scroller className="desk-page">
          {preview.partial && <OnlyTheStart />}
          <Markdown text={preview.markdown} />
        </Scroller>
      );
      // Drawing a whole book would stall the window.
      if (!preview.drawn || preview.partial) return asText;
      return (
        <Suspense>
          <OfficeView key={url} url={url} format={preview.drawn} fallback={asText} />
        </Suspense>
      );
    }
    case 'sheets':
      return <Sheets sheets={preview.sheets} />;
    case 'none':
      return <Empty icon={FileQuestionMark}>{pick(preview.problem.message)}</Empty>;
  }
}
