// Prints a turn as it happens: its reply, its calls and what it changed.

import { type Activity, type ChatEntry, clip, type EngineEvent, type Localized, type TurnOutcome } from '@kohana/core';
import { terminal } from './terminal.ts';

const PHASES: Record<Activity['phase'], Localized> = {
  preparing: { zh: '准备中', en: 'Preparing' },
  loading: { zh: '正在加载模型', en: 'Loading the model' },
  reading: { zh: '正在阅读', en: 'Reading' },
  writing: { zh: '正在写', en: 'Writing' },
  calling: { zh: '正在准备', en: 'Composing' },
  running: { zh: '正在运行', en: 'Running' },
  compacting: { zh: '正在整理', en: 'Compacting' },
  working: { zh: '处理中', en: 'Working' },
};

const ENDINGS: Partial<Record<TurnOutcome, Localized>> = {
  stopped: { zh: '已停止。', en: 'Stopped.' },
  length: { zh: '回复达到了输出上限，还没写完。', en: 'The reply reached the output limit before its end.' },
};

/** These are the answer, or part of it. Any other card is about the answer, and stays out of a pipe. */
const ANSWER_CARDS = new Set(['choice', 'context', 'unsaved', 'quotations', 'citations']);

const CHANGE_MARKS = { created: '+', modified: '~', deleted: '-' };
const TODO_MARKS = { pending: '[ ]', in_progress: '[~]', completed: '[x]' };

function describe({ phase, label, tool, done, total }: Activity): string {
  const share = total ? `${Math.round((100 * (done ?? 0)) / total)}%` : '';
  return `${[terminal.pick(label ?? PHASES[phase]), tool, share].filter(Boolean).join(' ')}…`;
}

/** One turn's events, for a person. Into a pipe, a reply is printed only once the guards have let it stand. */
export function turnPrinter(): (event: EngineEvent) => void {
  const streams = Boolean(process.stdout.isTTY);
  let streamed = '';

  function printEntry(entry: ChatEntry): void {
    if (entry.type === 'assistant') {
      if (entry.withdrawn && streamed)
        terminal.tell({ zh: '（上面这段回复不作数。）', en: '(The reply above was set aside.)' });
      if (!entry.withdrawn && !streamed) terminal.print(entry.text.trim());
      streamed = '';
      terminal.endLine();
      for (const { name, arguments: given } of entry.calls) {
        terminal.tell(`> ${name} ${clip(String(given.cmd ?? given.pattern ?? given.path ?? ''), 100)}`);
      }
    }
    if (entry.type === 'result') {
      if (entry.correction) terminal.tell(`  ${terminal.pick(entry.correction)}`);
      if (entry.status !== 'ok') terminal.tell(`  ${entry.status}: ${clip(entry.text, 200)}`);
      for (const { kind, path } of entry.changes ?? []) terminal.tell(`  ${CHANGE_MARKS[kind]} ${path}`);
      for (const { status, content } of entry.display?.todos ?? []) terminal.tell(`  ${TODO_MARKS[status]} ${content}`);
      for (const { path } of entry.display?.delivered ?? []) terminal.tell(`  ${path}`);
    }
    if (entry.type === 'card' && ANSWER_CARDS.has(entry.kind)) {
      terminal.endLine();
      terminal.print(`${terminal.pick(entry.text)}\n`);
    } else if (entry.type === 'card') terminal.tell(entry.text);
    if (entry.type === 'end' && entry.problem?.code !== 'MODEL_MISSING') {
      const ending = entry.problem?.message ?? ENDINGS[entry.outcome];
      if (ending) terminal.tell(ending);
      terminal.clearProgress();
    }
  }

  return (event) => {
    if (event.type === 'chat.entry') printEntry(event.entry);
    if (event.type === 'turn.activity' && event.activity.phase !== 'preparing')
      terminal.progress(describe(event.activity));
    if (event.type !== 'turn.delta' || !streams) return;
    if (event.replace) {
      terminal.endLine();
      streamed = '';
    }
    const text = streamed ? (event.text ?? '') : (event.text ?? '').trimStart();
    streamed += text;
    terminal.print(text);
  };
}
