// Writes a chat out as Markdown.

import { answerOf, type Language, type Turn } from '../../protocol/index.ts';
import type { Chat } from './chat.ts';

const WORDS = {
  zh: {
    untitled: '对话',
    you: '我',
    attached: '附件',
    created: '新建',
    modified: '修改',
    deleted: '删除',
    undone: '（已撤销）',
  },
  en: {
    untitled: 'Chat',
    you: 'You',
    attached: 'Attached',
    created: 'Created',
    modified: 'Changed',
    deleted: 'Deleted',
    undone: ' (undone)',
  },
};

function sectionOf(turn: Turn, speaker: string, language: Language): string[] {
  const words = WORDS[language];
  return [
    `## ${words.you}`,
    turn.text,
    turn.attachments.map(({ name }) => `- ${words.attached}: ${name}`).join('\n'),
    `## ${speaker}`,
    answerOf(turn),
    ...turn.steps.flatMap((step) => (step.type === 'card' ? [step.text[language].replace(/^/gm, '> ')] : [])),
    turn.changes.map(({ kind, path }) => `- ${words[kind]}: ${path}${turn.undone ? words.undone : ''}`).join('\n'),
    turn.problem ? `> ${turn.problem.message[language]}` : '',
  ];
}

export function exportChat(chat: Chat, language: Language): { title: string; markdown: string } {
  const title = chat.meta.title || WORDS[language].untitled;
  const speaker = chat.personaId.replace(/^./, (first) => first.toUpperCase());
  const blocks = [`# ${title}`, ...chat.turns.flatMap((turn) => sectionOf(turn, speaker, language))];
  return { title, markdown: `${blocks.filter(Boolean).join('\n\n')}\n` };
}
