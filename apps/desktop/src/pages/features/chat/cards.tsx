import { CircleHelp, FileCheck2, FileWarning, Gauge } from 'lucide-react';
import { useState } from 'react';
import {
  Button,
  Card,
  CopyButton,
  Fold,
  formatNumber,
  Notice,
  ProblemNotice,
  Progress,
  pick,
  run,
  TextInput,
  t,
  useAction,
} from '../../kit/index.ts';
import { Passage } from '../../kit/Passage.tsx';
import { useChat } from '../../state/chat.ts';
import type { CardProps } from '../feature.ts';

export function NoticeCard({ text, data }: CardProps<'notice'>) {
  return <Notice tone={data.tone}>{pick(text)}</Notice>;
}

export function DeclinedCard({ text }: CardProps<'declined'>) {
  return <Notice tone="info">{pick(text)}</Notice>;
}

/** Only the next message can answer it, so its buttons rest once there is one. */
export function ChoiceCard({ chatId, turnId, data }: CardProps<'choice'>) {
  const isOpen = useChat((state) => state.view?.turns.at(-1)?.id === turnId);
  const send = useAction((text: string) => run('chat.send', { chatId, text }));
  return (
    <Card icon={CircleHelp} title={pick(data.question)}>
      <div className="cluster">
        {data.choices.map(({ text }) => (
          <Button key={text.en} disabled={!isOpen || send.busy} onClick={() => void send.start(pick(text))}>
            {pick(text)}
          </Button>
        ))}
      </div>
      <ProblemNotice problem={send.problem} />
    </Card>
  );
}

export function UnsavedCard({ chatId, turnId, cardId, text, data }: CardProps<'unsaved'>) {
  const [path, setPath] = useState(data.path);
  const save = useAction(() => run('chat.saveUnsaved', { chatId, turnId, cardId, path: path.trim() }));
  return (
    <Card
      icon={data.savedAs ? FileCheck2 : FileWarning}
      title={data.savedAs ? pick(text) : t('这段文字还没有保存', 'This text is not saved yet')}
    >
      <Passage text={data.content} />
      {!data.savedAs && (
        <form
          className="field-line"
          onSubmit={(event) => {
            event.preventDefault();
            void save.start();
          }}
        >
          <TextInput
            aria-label={t('文件名', 'File name')}
            value={path}
            onChange={(event) => setPath(event.target.value)}
          />
          <Button type="submit" variant="primary" busy={save.busy} disabled={!path.trim()}>
            {t('保存到工作区', 'Save to the workspace')}
          </Button>
          <CopyButton text={data.content} />
        </form>
      )}
      <ProblemNotice problem={save.problem} />
    </Card>
  );
}

export function ContextCard({ data }: CardProps<'context'>) {
  const used = data.parts.reduce((sum, part) => sum + part.tokens, 0);
  const figures = `${formatNumber(used)} / ${formatNumber(data.window)}`;
  return (
    <Card icon={Gauge} title={t(`模型看到的内容：${figures} token`, `What the model sees: ${figures} tokens`)}>
      <Progress label={t('已用上下文', 'Context used')} done={used} total={data.window} />
      <div>
        {data.parts.map(({ label, tokens, text }) => (
          <Fold key={label.en} summary={`${pick(label)} · ${formatNumber(tokens)}`}>
            <Passage text={text} />
          </Fold>
        ))}
      </div>
    </Card>
  );
}
