/** All of the eval's tasks. Those of one set are blind: nobody has looked at their failures. */
import type { Language } from '@kohana/core';
import { WrittenTask } from './expectation.ts';
import a from './sets/a.json' with { type: 'json' };
import b from './sets/b.json' with { type: 'json' };
import c from './sets/c.json' with { type: 'json' };
import { KINDS, type Task, type TaskSet } from './task.ts';
import { ENGLISH } from './tasks-en.ts';
import { THIRD } from './tasks-third.ts';
import { CHINESE } from './tasks-zh.ts';

function codedTasks(set: TaskSet, language: Language): Task[] {
  return KINDS.flatMap((kind) =>
    [...set[kind], THIRD[language][kind]].map((text, index) => ({
      ...text,
      id: `${language}-${kind}-${index + 1}`,
      kind,
      language,
      isBlind: false,
    })),
  );
}

function writtenTasks(set: unknown, isBlind: boolean): Task[] {
  return WrittenTask.array()
    .parse(set)
    .map(({ messages, ...task }) => ({
      ...task,
      earlier: messages.slice(0, -1),
      prompt: messages.at(-1) ?? '',
      isBlind,
    }));
}

export const TASKS = [
  ...codedTasks(ENGLISH, 'en'),
  ...codedTasks(CHINESE, 'zh'),
  ...writtenTasks(a, false),
  ...writtenTasks(b, false),
  ...writtenTasks(c, true),
];
