import { ArrowUp, Paperclip, Square } from 'lucide-react';
import { type KeyboardEvent, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { features } from '../features/registry.ts';
import { Boundary } from '../kit/Boundary.tsx';
import { attempt, IconButton, run, Spinner, t } from '../kit/index.ts';
import { useChat } from '../state/chat.ts';
import { useChatModel, useCurrentChat } from '../state/current.ts';
import { changeDraft, useDraft } from '../state/drafts.ts';
import { useLayout } from '../state/layout.ts';
import { sendDraft, stop } from '../state/sending.ts';
import { focusComposer, MESSAGE_FIELD, SEARCH_FIELD } from '../state/shortcuts.ts';
import { AttachmentChip } from './AttachmentChip.tsx';
import { attachFiles, useUploads } from './attach.ts';
import { SUGGESTION_LIST, SuggestionList, suggestionId } from './SuggestionList.tsx';
import { ApprovalSwitch, ModelSwitch, PersonaSwitch, ThinkingSwitch } from './Switches.tsx';
import { useSendKey } from './send-key.ts';
import { type Suggestion, useSuggestions } from './suggestions.ts';

function Badges() {
  const chat = useCurrentChat();
  if (!chat) return null;
  const badges = features.map(({ path, composerBadge: Badge }) => Badge && <Badge key={path} chat={chat} />);
  return (
    <Boundary>
      <div className="composer-badges">{badges}</div>
    </Boundary>
  );
}

export function Composer() {
  const chatId = useChat((state) => state.chatId);
  const isBusy = useChat((state) => state.view?.turns.some((turn) => !turn.outcome) ?? false);
  const inSettings = useLayout((layout) => layout.settingsPage !== undefined);
  const model = useChatModel();
  const uploads = useUploads();
  const { text, attachments } = useDraft(chatId);
  const field = useRef<HTMLTextAreaElement>(null);
  const chooser = useRef<HTMLInputElement>(null);
  const [caret, setCaret] = useState(0);
  const [highlight, setHighlight] = useState(0);
  const [suggesting, setSuggesting] = useState(false);
  const suggestions = useSuggestions(chatId, suggesting ? text : '', caret);
  const chosen = suggestions.items[highlight] ?? suggestions.items[0];
  const hasContent = text.trim() !== '' || attachments.length > 0;

  // biome-ignore lint/correctness/useExhaustiveDependencies: each chat that is opened takes the focus
  useEffect(() => {
    if (!inSettings && document.activeElement?.id !== SEARCH_FIELD) focusComposer();
  }, [chatId, inSettings]);

  function type(next: string): void {
    // The model loads while the message is being written. If it cannot, the turn will say why.
    if (!text && model?.state === 'ready' && model.runtime !== 'endpoint' && !/^[/／]/.test(next)) {
      run('chat.warm', { chatId: chatId ?? undefined }).catch(() => undefined);
    }
    changeDraft(chatId, { text: next });
    setSuggesting(true);
    setHighlight(0);
  }

  function accept({ insert }: Suggestion): void {
    const head = `${text.slice(0, suggestions.start)}${insert} `;
    flushSync(() => changeDraft(chatId, { text: head + text.slice(caret).replace(/^ /, '') }));
    field.current?.setSelectionRange(head.length, head.length);
    setSuggesting(false);
  }

  function send(): void {
    if (hasContent && uploads === 0) void attempt(sendDraft());
    setSuggesting(false);
    focusComposer();
  }

  function actionFor({ key, shiftKey }: KeyboardEvent): (() => void) | undefined {
    if (shiftKey) return undefined;
    if (!chosen) return key === 'Enter' ? send : undefined;
    const { length } = suggestions.items;
    if (key === 'ArrowDown') return () => setHighlight((highlight + 1) % length);
    if (key === 'ArrowUp') return () => setHighlight((highlight + length - 1) % length);
    if (key === 'Escape') return () => setSuggesting(false);
    if (key === 'Enter' && chosen.insert === suggestions.typed) return send;
    return key === 'Enter' || key === 'Tab' ? () => accept(chosen) : undefined;
  }

  const keys = useSendKey((event) => {
    const action = actionFor(event);
    if (action) event.preventDefault();
    action?.();
  });

  return (
    <>
      <Badges />
      <div className="composer">
        {chosen && <SuggestionList items={suggestions.items} chosen={chosen} onAccept={accept} />}
        {(attachments.length > 0 || uploads > 0) && (
          <div className="cluster composer-attachments">
            {attachments.map((attachment) => (
              <AttachmentChip
                key={attachment.id}
                attachment={attachment}
                onRemove={() =>
                  changeDraft(chatId, { attachments: attachments.filter((other) => other !== attachment) })
                }
              />
            ))}
            {uploads > 0 && (
              <span className="cluster muted small">
                <Spinner />
                {t('正在添加…', 'Attaching…')}
              </span>
            )}
          </div>
        )}
        <textarea
          ref={field}
          id={MESSAGE_FIELD}
          rows={2}
          aria-label={t('消息', 'Message')}
          aria-autocomplete="list"
          aria-controls={chosen && SUGGESTION_LIST}
          aria-activedescendant={chosen && suggestionId(suggestions.items.indexOf(chosen))}
          placeholder={t('说点什么…  / 用命令，@ 选文件', 'Write a message…  / for commands, @ for files')}
          value={text}
          onChange={({ target }) => {
            type(target.value);
            setCaret(target.selectionStart);
          }}
          onSelect={(event) => setCaret(event.currentTarget.selectionStart)}
          onBlur={() => setSuggesting(false)}
          onPaste={(event) => {
            const { files, types } = event.clipboardData;
            // Word and Excel put a picture of the copied text beside the text itself.
            if (files.length === 0 || (types.includes('text/html') && types.includes('text/plain'))) return;
            event.preventDefault();
            void attachFiles([...files]);
          }}
          {...keys}
        />
        <div className="composer-tools">
          <IconButton icon={Paperclip} label={t('添加附件', 'Attach files')} onClick={() => chooser.current?.click()} />
          <input
            ref={chooser}
            type="file"
            multiple
            hidden
            onChange={({ target }) => {
              void attachFiles([...(target.files ?? [])]);
              target.value = '';
              focusComposer();
            }}
          />
          <PersonaSwitch />
          <ApprovalSwitch />
          <ThinkingSwitch />
          <ModelSwitch />
          {isBusy && chatId && (
            <IconButton
              className="composer-stop"
              icon={Square}
              label={t('停止', 'Stop')}
              onClick={() => attempt(stop(chatId))}
            />
          )}
          {(!isBusy || hasContent) && (
            <IconButton
              className="composer-send"
              icon={ArrowUp}
              label={t('发送', 'Send')}
              disabled={!hasContent || uploads > 0}
              onClick={send}
            />
          )}
        </div>
      </div>
    </>
  );
}
