import type { Turn } from '@kohana/core/protocol';
import { Pencil } from 'lucide-react';
import { useState } from 'react';
import { AttachmentChip } from '../composer/AttachmentChip.tsx';
import { useSendKey } from '../composer/send-key.ts';
import { Button, CopyButton, formatDate, formatNumber, IconButton, ProblemNotice, t, useAction } from '../kit/index.ts';
import { type Edit, useEdit } from '../state/edits.ts';
import { resend } from '../state/sending.ts';
import { focusComposer } from '../state/shortcuts.ts';

const FOLDED_CHARACTERS = 900;

interface MessageProps {
  chatId: string;
  turn: Turn;
}

function Editor({ chatId, turn, edit }: MessageProps & { edit: Edit }) {
  const text = edit.field.value;
  const send = useAction(async () => (await resend(chatId, turn, { text })) && edit.end());
  const onClose = () => {
    edit.end();
    focusComposer();
  };
  const isEmpty = !text.trim() && turn.attachments.length === 0;
  const keys = useSendKey((event) => {
    if (event.key === 'Escape') onClose();
    else if (event.key === 'Enter' && !event.shiftKey) {
      event.preventDefault();
      if (!isEmpty && !send.busy) void send.start();
    }
  });
  return (
    <div className="message-editor">
      <textarea
        aria-label={t('修改消息', 'Edit message')}
        onFocus={({ target }) => text === turn.text && target.setSelectionRange(text.length, text.length)}
        {...edit.field}
        {...keys}
      />
      <ProblemNotice problem={send.problem} />
      <div className="cluster">
        <Button small variant="quiet" onClick={onClose}>
          {t('取消', 'Cancel')}
        </Button>
        <Button small variant="primary" busy={send.busy} disabled={isEmpty} onClick={send.start}>
          {t('重新发送', 'Send again')}
        </Button>
      </div>
    </div>
  );
}

export function UserMessage({ chatId, turn }: MessageProps) {
  const edit = useEdit(turn.id, 'message');
  const editing = edit.text !== undefined;
  const [whole, setWhole] = useState(false);
  const isLong = turn.text.length > FOLDED_CHARACTERS * 1.5;
  const count = formatNumber(turn.text.length);
  return (
    <div className="message">
      {turn.attachments.length > 0 && (
        <div className="cluster">
          {turn.attachments.map((attachment) => (
            <AttachmentChip key={attachment.id + attachment.name} attachment={attachment} />
          ))}
        </div>
      )}
      {editing && <Editor chatId={chatId} turn={turn} edit={edit} />}
      {!editing && turn.text && (
        <div className="bubble">
          {isLong && !whole ? `${turn.text.slice(0, FOLDED_CHARACTERS)}…` : turn.text}
          {isLong && (
            <button type="button" className="fold-summary" aria-expanded={whole} onClick={() => setWhole(!whole)}>
              {whole ? t('收起', 'Show less') : t(`展开全部 ${count} 字`, `Show all ${count} characters`)}
            </button>
          )}
        </div>
      )}
      <div className="message-actions">
        <time dateTime={new Date(turn.at).toISOString()}>{formatDate(turn.at)}</time>
        <CopyButton text={turn.text} label={t('复制消息', 'Copy message')} />
        <IconButton icon={Pencil} label={t('修改并重发', 'Edit and resend')} onClick={() => edit.begin(turn.text)} />
      </div>
    </div>
  );
}
