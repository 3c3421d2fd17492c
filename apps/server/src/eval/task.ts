// What a task is, and the checks that tasks written as code are made of.

import type { Language, StepEffect } from '@kohana/core';
import type { Expectation, Tree } from './expectation.ts';

export const KINDS = [
  'write',
  'append',
  'edit',
  'find',
  'summarise',
  'total',
  'tidy',
  'script',
  'follow-up',
  'skill',
  'memory',
  'no-tool',
] as const;
export type Kind = (typeof KINDS)[number];

/** What a file must be like afterwards. `before` is the whole workspace as the last message found it. */
export type FileCheck = (text: string | undefined, before: Tree, path: string) => boolean;

export interface TaskText {
  files?: Tree;
  /** Each is said in a chat of its own, before the task's. */
  elsewhere?: string[];
  /** Said earlier in the same chat. */
  earlier?: string[];
  prompt: string;
  /** A file that is not listed here must be as it was, and no other may appear (a helper script aside). */
  leaves?: Record<string, FileCheck>;
  /** In place of `leaves`, where the names are the model's to choose. */
  tree?(after: Tree, before: Tree): boolean;
  answer?: RegExp[];
  answerLacks?: RegExp;
}

export interface Task extends TaskText {
  id: string;
  kind: string;
  language: Language;
  isBlind: boolean;
  /** For a task written as data, in place of the checks above. */
  expect?: Expectation;
  wants?: StepEffect;
}

export type TaskSet = Record<Kind, [TaskText, TaskText]>;

export const gone: FileCheck = (text) => text === undefined;

export function holds(...patterns: RegExp[]): FileCheck {
  return (text) => text !== undefined && patterns.every((pattern) => pattern.test(text));
}

/** At least this many characters that are not spaces, and each pattern. */
export function prose(characters: number, ...patterns: RegExp[]): FileCheck {
  return (text, ...rest) => (text ?? '').replace(/\s/g, '').length >= characters && holds(...patterns)(text, ...rest);
}

/** The old text, once, and then an addition that matches. */
export function grewBy(addition: RegExp): FileCheck {
  return (text, before, path) => {
    const old = before[path]?.trimEnd();
    if (!old || !text?.startsWith(old)) return false;
    const added = text.slice(old.length);
    return addition.test(added) && !added.includes(old);
  };
}

/** The old text with exactly this change. */
export function changed(from: string, to: string): FileCheck {
  return (text, before, path) =>
    Boolean(before[path]?.includes(from)) && text?.trimEnd() === before[path]?.replace(from, to).trimEnd();
}

export function wasAt(source: string): FileCheck {
  return (text, before) => text !== undefined && text === before[source];
}

/** Every file kept its name and text, is now in a folder, and shares it only with files of its type. Text and PDF may both be documents. */
export function sortedByType(after: Tree, before: Tree): boolean {
  const paths = Object.keys(after);
  const typeOf = (path: string) =>
    path
      .replace(/\.txt$/, '.pdf')
      .split('.')
      .at(-1);
  const folderOf = (path: string) => path.slice(0, path.lastIndexOf('/') + 1);
  return (
    paths.length === Object.keys(before).length &&
    Object.entries(before).every(([name, text]) =>
      paths.some((path) => path.endsWith(`/${name}`) && after[path] === text),
    ) &&
    paths.every((path) => paths.every((other) => folderOf(other) !== folderOf(path) || typeOf(other) === typeOf(path)))
  );
}
