// Adds paragraphs to the end of a Word manuscript.

import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { KohanaError } from '@kohana/core';
import { refuseIfInUse } from '@kohana/documents';

const BODY = 'word/document.xml';

function escapeXml(text: string): string {
  return text
    .replace(/[^\P{Cc}\t]/gu, '')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
}

/** The paragraph and character formatting of the last long paragraph, which is body text and not a heading. */
function bodyFormatOf(xml: string): { paragraph: string; run: string } {
  const isPlain = (paragraph: string) =>
    !/<w:(sectPr|numPr|outlineLvl|pageBreakBefore|ins|del|\w+Change|b\/|i\/)|w:val="(Heading|Title|center)/i.test(
      paragraph,
    );
  const model = xml
    .slice(-200_000)
    .match(/<w:p[ >].*?<\/w:p>/gs)
    ?.findLast((paragraph) => isPlain(paragraph) && /[。！？.!?”"]\s*$/.test(paragraph.replace(/<[^>]*>/g, '')));
  const paragraph = /<w:pPr>.*?<\/w:pPr>/s.exec(model ?? '')?.[0] ?? '';
  return { paragraph, run: /<w:rPr>.*?<\/w:rPr>/s.exec(model?.replace(paragraph, '') ?? '')?.[0] ?? '' };
}

/** The document with these paragraphs at its end. Every other part, and all that was in the body, stays byte for byte. */
export async function appendToDocx(path: string, paragraphs: string[]): Promise<Buffer> {
  await refuseIfInUse(path);
  const { unzipSync, zipSync } = await import('fflate');
  const parts = unzipSync(await readFile(path));
  const xml = Buffer.from(parts[BODY] ?? []).toString();
  const bodyEnd = xml.lastIndexOf('</w:body>');
  if (bodyEnd < 0)
    throw new KohanaError('UNSUPPORTED_DOCX', {
      zh: `无法往 ${basename(path)} 里添加文字，没有改动它。请复制草稿，自己粘贴进去。`,
      en: `Text cannot be added to ${basename(path)}, and it was left unchanged. Copy the draft and paste it in.`,
    });
  // The page setup must stay the body's last element.
  const lastBlock = Math.max(
    ...['</w:p>', '</w:tbl>', '</w:sdt>', '<w:body>'].map((tag) => xml.lastIndexOf(tag, bodyEnd)),
  );
  const setup = xml.indexOf('<w:sectPr', lastBlock);
  const at = setup < 0 ? bodyEnd : setup;
  const { paragraph, run } = bodyFormatOf(xml);
  const added = paragraphs.map(
    (text) => `<w:p>${paragraph}<w:r>${run}<w:t xml:space="preserve">${escapeXml(text)}</w:t></w:r></w:p>`,
  );
  return Buffer.from(zipSync({ ...parts, [BODY]: Buffer.from(xml.slice(0, at) + added.join('') + xml.slice(at)) }));
}
