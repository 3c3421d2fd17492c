import type { Language } from '@kohana/core';
import { KINDS, type Task, type TaskSet } from './task.ts';
import { ASIDE } from './tasks-aside.ts';
import { ENGLISH } from './tasks-en.ts';
import { CHINESE } from './tasks-zh.ts';

function tasksOf(set: TaskSet, language: Language): Task[] {
  return KINDS.flatMap((kind) =>
    [...set[kind], ASIDE[language][kind]].map((text, index) => ({
      ...text,
      id: `${language}-${kind}-${index + 1}`,
      kind,
      language,
      aside: index === 2,
    })),
  );
}

export const TASKS = [...tasksOf(ENGLISH, 'en'), ...tasksOf(CHINESE, 'zh')];
