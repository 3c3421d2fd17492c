import type { EntryOf, ToolCall } from '@kohana/core/protocol';
import { Check, ChevronRight, FilePen } from 'lucide-react';
import { useState } from 'react';
import { Badge, baseName, Diff, pick, Spinner, t } from '../kit/index.ts';
import { toolWords } from '../kit/tool-words.ts';

type Result = EntryOf<'result'>;

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are a terminal's colour and cursor codes
const TERMINAL_CODES = /\x1b\[[\d;?]*[a-z]/gi;

function Status({ result, isRunning }: { result?: Result; isRunning: boolean }) {
  if (!result) return isRunning ? <Spinner /> : <Badge>{t('未开始', 'Not started')}</Badge>;
  const exitCode = result.display?.exitCode;
  if (exitCode) return <Badge tone="error">{t(`失败（代码 ${exitCode}）`, `Failed (code ${exitCode})`)}</Badge>;
  if (result.status === 'ok') return <Check className="tool-done" role="img" aria-label={t('已完成', 'Done')} />;
  const words = {
    error: t('失败', 'Failed'),
    refused: t('调用有误，未执行', 'Bad call, not run'),
    denied: t('不允许', 'Not allowed'),
    declined: t('你拒绝了', 'You declined'),
    stopped: t('已停止', 'Stopped'),
  };
  const tone = result.status === 'error' ? 'error' : result.status === 'denied' ? 'warning' : 'plain';
  return <Badge tone={tone}>{words[result.status]}</Badge>;
}

function Output({ text, tail }: { text: string; tail?: boolean }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div className="tool-output" data-tail={tail} tabIndex={0}>
      <pre>{text.replace(TERMINAL_CODES, '').trimEnd()}</pre>
    </div>
  );
}

/** `text` is what the model read, in English. */
function wordsOf({ problem, text, status, display }: Result): string {
  if (problem) return pick(problem);
  return status === 'stopped' && !display ? t('这一步被停止了。', text) : text;
}

function Details({ call, result }: { call: ToolCall; result?: Result }) {
  if (result?.display?.diff) return <Diff diff={result.display.diff} />;
  const { cmd, content } = call.arguments;
  return (
    <>
      {typeof cmd === 'string' && <Output text={`$ ${cmd}`} />}
      {/* Writing that did not reach the disk can still be read and copied. */}
      {typeof content === 'string' && <Output text={content} />}
      {result?.text && <Output text={wordsOf(result)} />}
    </>
  );
}

/** A file that the model is still writing. */
export function DraftStep({ path, text }: { path: string; text: string }) {
  return (
    <div className="tool">
      <div className="tool-head">
        <FilePen />
        <span className="truncate">
          {t('正在起草', 'Drafting')} <span className="tool-object">{path}</span>
        </span>
        <Spinner />
      </div>
      <Output text={text} tail />
    </div>
  );
}

interface ToolStepProps {
  call: ToolCall;
  result?: Result;
  isRunning: boolean;
  output?: string;
}

export function ToolStep({ call, result, isRunning, output }: ToolStepProps) {
  const [open, setOpen] = useState(false);
  // After a correction, the path that the model gave is not the one that was used.
  const usedPath = result?.correction && result.touched?.length === 1 && result.touched[0];
  const shown = usedPath ? { ...call, arguments: { ...call.arguments, path: baseName(usedPath) } } : call;
  const { icon: Icon, verb, object } = toolWords(shown);
  return (
    <div className="tool">
      <button type="button" className="tool-head" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon />
        <span className="truncate">
          {verb} <span className="tool-object">{object}</span>
        </span>
        <Status result={result} isRunning={isRunning} />
        <ChevronRight className="chevron" />
      </button>
      {result?.correction && <p className="tool-correction">{pick(result.correction)}</p>}
      {open && <Details call={call} result={result} />}
      {output && <Output text={output} tail />}
    </div>
  );
}
