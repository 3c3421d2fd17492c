// The quick window: takes what is on the clipboard, does one of four jobs with it, and copies the result back.
// Each job is a turn of an archived chat, so that it can be found again.
import { type Attachment, answerOf, type Localized, QUICK_JOBS, type QuickJob } from '@kohana/core/protocol';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { AttachmentChip } from '../composer/AttachmentChip.tsx';
import { StatusLine } from '../composer/StatusLine.tsx';
import { TurnView } from '../conversation/TurnView.tsx';
import { attempt, Button, pick, run, TextArea, t, upload, useEngineEvent } from '../kit/index.ts';
import { richReply } from '../markdown/clipboard.ts';
import { ensureChat, updateChat, useChat } from '../state/chat.ts';
import { stop } from '../state/sending.ts';
import './quick.css';

const LABELS: Record<QuickJob, Localized> = {
  translate: { zh: '翻译', en: 'Translate' },
  polish: { zh: '润色', en: 'Polish' },
  explain: { zh: '解释', en: 'Explain' },
  summarise: { zh: '概括', en: 'Summarise' },
};

/** Word and Excel put a picture of the copied text beside the text itself, so text comes first. */
async function readClipboard(): Promise<string | File | undefined> {
  const [item] = await navigator.clipboard.read();
  if (item?.types.includes('text/plain'))
    return (await (await item.getType('text/plain')).text()).replaceAll('\r\n', '\n');
  return item?.types.includes('image/png') ? new File([await item.getType('image/png')], 'clipboard.png') : undefined;
}

export default function Quick() {
  const view = useChat((state) => state.view);
  const [text, setText] = useState('');
  const [picture, setPicture] = useState<{ file: File; attachment?: Attachment }>();
  const [since, setSince] = useState(Date.now);
  const [copiedId, setCopiedId] = useState<string>();
  /** What the clipboard held when it was last read or written here. Coming back to the same keeps what was typed. */
  const known = useRef('');
  const turn = view?.turns.findLast(({ at }) => at >= since);
  const isBusy = turn !== undefined && !turn.outcome;

  const takeClipboard = useEffectEvent(async () => {
    // A browser may refuse, and then the user pastes.
    const found = isBusy ? undefined : await readClipboard().catch(() => undefined);
    const mark = found instanceof File ? `picture of ${found.size} bytes` : found;
    if (!found || !mark || mark === known.current) return;
    known.current = mark;
    take(found);
  });
  function take(found: string | File): void {
    setText(found instanceof File ? '' : found);
    setPicture(found instanceof File ? { file: found } : undefined);
    setSince(Date.now());
  }
  useEffect(() => {
    const listener = () => void takeClipboard();
    listener();
    window.addEventListener('focus', listener);
    return () => window.removeEventListener('focus', listener);
  }, []);

  useEngineEvent('chat.entry', async ({ entry }) => {
    const ended =
      entry.type === 'end' &&
      entry.outcome === 'completed' &&
      useChat.getState().view?.turns.find(({ id }) => id === entry.turnId);
    // Whoever has gone on to other work may have copied something else.
    if (!ended || !document.hasFocus()) return;
    known.current = answerOf(ended);
    await attempt(navigator.clipboard.write([richReply(known.current)]).then(() => setCopiedId(ended.id)));
  });

  /** Nothing of the clipboard reaches the engine before this. */
  async function start(job: QuickJob): Promise<void> {
    const attachment = picture && (await upload(picture.file));
    if (picture) setPicture({ ...picture, attachment });
    if (!view) await updateChat({ title: t('快捷窗口', 'Quick window'), archived: true, approvalMode: 'read-only' });
    await run('chat.send', {
      chatId: await ensureChat(),
      text: `/quick ${job}\n${text}`,
      attachments: attachment ? [attachment] : [],
    });
  }

  return (
    <main className="quick">
      <h1 className="visually-hidden">{t('快捷窗口', 'Quick window')}</h1>
      {picture?.attachment && <AttachmentChip attachment={picture.attachment} onRemove={() => setPicture(undefined)} />}
      {picture && !picture.attachment && (
        <p className="muted">{t('剪贴板里有一张图片。', 'There is a picture on the clipboard.')}</p>
      )}
      <TextArea
        autoFocus
        rows={picture ? 2 : 5}
        aria-label={t('要处理的文字', 'The text to work on')}
        placeholder={t('先复制一段文字或一张图片，或者直接写在这里', 'Copy some text or a picture first, or type here')}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onPaste={({ clipboardData: { files, types } }) => files[0] && !types.includes('text/plain') && take(files[0])}
      />
      <div className="cluster">
        {QUICK_JOBS.map((job) => (
          <Button key={job} disabled={isBusy || (!text.trim() && !picture)} onClick={() => attempt(start(job))}>
            {pick(LABELS[job])}
          </Button>
        ))}
        {isBusy && view && (
          <Button variant="quiet" onClick={() => attempt(stop(view.chat.id))}>
            {t('停止', 'Stop')}
          </Button>
        )}
        <span role="status" className="muted small">
          {turn && turn.id === copiedId && t('已复制，可以直接粘贴', 'Copied, ready to paste')}
        </span>
      </div>
      <div className="quick-result">
        {view && turn && (
          <TurnView key={turn.id} chatId={view.chat.id} turn={turn} isLast isQueued={false} live={view.live} />
        )}
      </div>
      <StatusLine />
    </main>
  );
}
