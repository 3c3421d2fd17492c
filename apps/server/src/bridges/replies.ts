// Words a finished turn for the phone: the answer, any failure, and the files that changed.

import { answerOf, clip, type FileChange, type Language, type Localized, type Turn } from '@kohana/core';
import { REMINDER_DUE } from './due-reminders.ts';

/** Cards that go out by another way, or that only the window can make use of. */
const UNSENT_CARDS = new Set([REMINDER_DUE, 'novelContext']);
const LISTED_CHANGES = 10;

const CHANGE_WORDS: Record<FileChange['kind'], Localized> = {
  created: { zh: '已新建', en: 'Created' },
  modified: { zh: '已修改', en: 'Changed' },
  deleted: { zh: '已删除', en: 'Deleted' },
};

const WORDS = {
  stopped: { zh: '已停止。', en: 'Stopped.' },
  cut: {
    zh: '（回复达到了长度上限。发送「继续」接着写。）',
    en: '(The reply reached its length limit. Say “go on” for more.)',
  },
  undo: { zh: '发送 /undo 可以撤销。', en: 'Send /undo to take this back.' },
  silence: { zh: '（模型没有给出回复。）', en: '(The model gave no reply.)' },
  inWindow: { zh: '这段文字可以在 Kohana 窗口里保存。', en: 'You can save that text in the Kohana window.' },
  commands: {
    zh: '/new 开始新对话\n/stop 停止正在做的事\n/more 接收没发完的回复',
    en: '/new starts a new chat\n/stop stops what is running\n/more fetches replies that were held back',
  },
};

function receiptOf({ changes, undone }: Turn, language: Language): string {
  if (changes.length === 0 || undone) return '';
  const lines = changes.slice(0, LISTED_CHANGES).map(({ kind, path }) => `${CHANGE_WORDS[kind][language]} ${path}`);
  const rest = changes.length - lines.length;
  if (rest > 0) lines.push({ zh: `……还有 ${rest} 个文件`, en: `… and ${rest} more files` }[language]);
  return [...lines, WORDS.undo[language]].join('\n');
}

/** Hours may lie between a message and this, so it says which one. */
export function aboutMessage(text: string, problem: Localized): Localized {
  const start = clip(text, 30);
  return { zh: `⚠ ${start && `「${start}」：`}${problem.zh}`, en: `⚠ ${start && `“${start}”: `}${problem.en}` };
}

/** A finished turn for the phone: one text, since WeChat counts replies, and the files that it handed over. */
export function replyTo(turn: Turn, language: Language): { text: string; files: { name: string; path: string }[] } {
  const answer = answerOf(turn);
  const cards = turn.steps.flatMap((step) => {
    if (step.type !== 'card' || UNSENT_CARDS.has(step.kind)) return [];
    return [step.kind === 'unsaved' ? `${step.text[language]}\n${WORDS.inWindow[language]}` : step.text[language]];
  });
  const delivered = turn.steps.flatMap((step) => (step.type === 'result' ? (step.display?.delivered ?? []) : []));
  const files = [...new Map(delivered.map((file) => [file.path, file])).values()];
  const parts = [
    answer,
    /^\/help\b/i.test(turn.text) && WORDS.commands[language],
    ...cards,
    turn.outcome === 'length' && WORDS.cut[language],
    turn.outcome === 'stopped' && WORDS.stopped[language],
    turn.problem && aboutMessage(turn.text, turn.problem.message)[language],
    receiptOf(turn, language),
  ];
  const text = parts.filter(Boolean).join('\n\n');
  return { text: text || (files.length > 0 ? '' : WORDS.silence[language]), files };
}
