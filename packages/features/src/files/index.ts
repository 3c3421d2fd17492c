/** The everyday steps: talk, and answering from, writing, changing and arranging the user's files. */
import { type Feature, type Localized, type StepEffect, type StepKind, sharedLabels } from '@kohana/core';
import { answer, compare } from './answer.ts';
import { copy, move, remove, tidy } from './arrange.ts';
import { compose, composeMore, rewrite, saveLastAnswer } from './compose.ts';
import { askAgain, correct } from './correct.ts';
import { edit } from './edit.ts';
import { join } from './join.ts';
import { list } from './list.ts';
import labels from './prompts/labels.json' with { type: 'json' };
import { sayCannot, talk } from './talk.ts';

function kind(names: (keyof typeof labels)[], effect: StepEffect, name: Localized, run: StepKind['run']): StepKind {
  return { labels: Object.fromEntries(names.map((label) => [label, labels[label]])), effect, name, run };
}

export { createAttachmentSteps } from './attached.ts';

export function createFileSteps({ safety }: { safety: Feature }): Feature {
  return {
    messages: () => import('./prompts/messages.json', { with: { type: 'json' } }),
    steps: [
      {
        labels: sharedLabels('correct'),
        effect: 'words',
        name: { zh: '改一下刚才的问题', en: 'Ask the last question anew' },
        isPossible: ({ last }) =>
          last?.turn.outcome === 'completed' && last.turn.changes.length === 0 && last.files.length > 0,
        run: askAgain,
      },
      kind(['chat'], 'words', { zh: '只是聊聊，不动文件', en: 'Just talk; leave my files' }, talk),
      kind(
        ['ask', 'review', 'calculate', 'find'],
        'words',
        { zh: '只回答，不改文件', en: 'Just answer; change nothing' },
        answer,
      ),
      kind(['compare'], 'words', { zh: '比较两个文件', en: 'Compare two files' }, compare),
      kind(['list'], 'words', { zh: '列出文件', en: 'List the files' }, list),
      kind(['write', 'translate', 'summarize'], 'new-file', { zh: '写成一个新文件', en: 'Write a new file' }, compose),
      kind(['join'], 'new-file', { zh: '把几个文件接成一个', en: 'Join files into one' }, join),
      kind(
        ['edit', 'add', 'remove'],
        'change-file',
        { zh: '修改文件里的内容', en: 'Change something in a file' },
        edit,
      ),
      kind(['polish'], 'change-file', { zh: '改写整个文件', en: 'Rewrite a whole file' }, rewrite),
      kind(['continue'], 'change-file', { zh: '在文件末尾接着写', en: 'Write more at the end of a file' }, composeMore),
      kind(['move', 'rename'], 'move', { zh: '移动文件或改名', en: 'Move or rename a file' }, move),
      kind(['tidy'], 'move', { zh: '按类型整理文件夹', en: 'Sort the folder by type' }, tidy),
      kind(['copy'], 'copy', { zh: '复制一份', en: 'Make a copy' }, copy),
      kind(['delete'], 'delete', { zh: '删除整个文件', en: 'Delete a whole file' }, remove),
      kind(['send', 'browse'], 'words', { zh: '发消息或上网', en: 'Send something, or go online' }, sayCannot),
      kind(['run'], 'words', { zh: '用命令或脚本来做', en: 'Use a command or a script' }, async () => 'loop'),
      {
        ...kind(['save'], 'new-file', { zh: '保存刚才的回答', en: 'Save the last answer' }, saveLastAnswer),
        isPossible: ({ last }) => last?.turn.changes.length === 0,
      },
      {
        ...kind(['correct'], 'change-file', { zh: '更正刚才的改动', en: 'Correct the last change' }, (step) =>
          correct(step, safety),
        ),
        isPossible: ({ last }) => Boolean(last && last.turn.changes.length > 0 && !last.turn.undone),
      },
    ],
  };
}
