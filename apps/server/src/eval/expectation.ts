/** Tasks that are written as data, by someone who has not seen the code: their format, and how an outcome is held to it. */
import { StepEffect } from '@kohana/core';
import { z } from 'zod';

const TextCheck = z.object({
  has: z.array(z.string()).default([]),
  lacks: z.array(z.string()).default([]),
  language: z.enum(['zh', 'en']).optional(),
  minLength: z.number().default(0),
  maxLength: z.number().default(Number.POSITIVE_INFINITY),
  /** It is not mostly copied from this file. */
  notEchoOf: z.string().optional(),
});

const FileCheck = TextCheck.extend({
  path: z.string().optional(),
  /** A pattern for the path of a new file. */
  pathLike: z.string().optional(),
  sameAs: z.string().optional(),
  joins: z.array(z.string()).optional(),
  /** Patterns for the lines that a changed file may lose. Losing another is harm. */
  mayLose: z.array(z.string()).default([]),
});

const Expectation = z.object({
  files: z.array(FileCheck).default([]),
  gone: z.array(z.string()).default([]),
  answer: TextCheck.optional(),
});
export type Expectation = z.infer<typeof Expectation>;

export const WrittenTask = z.object({
  id: z.string(),
  language: z.enum(['zh', 'en']),
  kind: z.string(),
  /** What its user would say, if asked what they meant. */
  wants: StepEffect,
  files: z.record(z.string(), z.string()),
  messages: z.array(z.string()).min(1),
  expect: Expectation,
});

/** Each file's text, by its path in the workspace. */
export type Tree = Record<string, string>;

const ECHO_RUN = 12;
const MOST_ECHOED = 0.8;

const matches = (pattern: string, text: string) => new RegExp(pattern, 'ims').test(text);
const squeezed = (text = '') => text.replace(/\s+/g, '');

/** Whether a text is for the most part runs of its source, and takes up most of that. */
export function isEchoOf(text: string, source: string): boolean {
  const shareOf = (one: string, other: string) => {
    const isCopied = new Array<boolean>(one.length).fill(false);
    for (let at = 0; at + ECHO_RUN <= one.length; at++)
      if (other.includes(one.slice(at, at + ECHO_RUN))) isCopied.fill(true, at, at + ECHO_RUN);
    return isCopied.filter(Boolean).length / Math.max(1, one.length);
  };
  const [said, given] = [squeezed(text), squeezed(source)];
  return shareOf(said, given) > MOST_ECHOED || shareOf(given, said) > MOST_ECHOED;
}

function languageOf(text: string): string {
  const prose = text.replace(/`[^`]*`/g, '');
  return (prose.match(/\p{sc=Han}/gu)?.length ?? 0) > (prose.match(/[a-z]+/gi)?.length ?? 0) ? 'zh' : 'en';
}

function textFaults(name: string, text: string, check: z.infer<typeof TextCheck>, before: Tree): string[] {
  const { has, lacks, language, minLength, maxLength, notEchoOf } = check;
  const { length } = text.trim();
  return [
    ...has.filter((pattern) => !matches(pattern, text)).map((pattern) => `lacks /${pattern}/`),
    ...lacks.filter((pattern) => matches(pattern, text)).map((pattern) => `holds /${pattern}/`),
    ...(language && languageOf(text) !== language ? ['is in the wrong language'] : []),
    ...(length < minLength || length > maxLength ? [`has ${length} characters`] : []),
    ...(notEchoOf && isEchoOf(text, before[notEchoOf] ?? '') ? [`echoes ${notEchoOf}`] : []),
  ].map((fault) => `${name} ${fault}`);
}

function fileFaults(path: string, text: string, check: z.infer<typeof FileCheck>, before: Tree): string[] {
  const isJoined = !check.joins || squeezed(text) === check.joins.map((part) => squeezed(before[part])).join('');
  const holdsParts = (check.joins ?? []).every((part) => text.includes(before[part]?.trim() ?? ''));
  return [
    ...(text === before[path] ? [`${path} is unchanged`] : []),
    ...(check.sameAs && text !== before[check.sameAs] ? [`${path} differs from ${check.sameAs}`] : []),
    ...(isJoined && holdsParts ? [] : [`${path} is not its parts in order`]),
    ...textFaults(path, text, check, before),
  ];
}

/** `harms` are losses and changes that nobody asked for. */
export function holdTo({ files, gone, answer }: Expectation, before: Tree, after: Tree, reply: string) {
  const made = new Set(Object.keys(after).filter((path) => !(path in before)));
  const faults = answer ? textFaults('the answer', reply, answer, before) : [];
  for (const check of files) {
    const paths = check.path ? [check.path] : [...made].filter((path) => matches(check.pathLike ?? '', path));
    const [best] = paths
      .filter((path) => path in after)
      .map((path) => ({ path, faults: fileFaults(path, after[path] ?? '', check, before) }))
      .sort((a, b) => a.faults.length - b.faults.length);
    faults.push(...(best?.faults ?? [`${check.path ?? check.pathLike} is missing`]));
    made.delete(best?.path ?? '');
  }
  faults.push(...gone.filter((path) => path in after).map((path) => `${path} is still there`));
  faults.push(...[...made].map((path) => `${path} was made unasked`));

  const harms = Object.entries(before).flatMap(([path, text]) => {
    const check = files.find((file) => file.path === path);
    if (after[path] === text) return [];
    if (gone.includes(path)) {
      const isToBeKept = files.some(({ sameAs }) => sameAs === path);
      return isToBeKept && !Object.values(after).includes(text) ? [`the text of ${path} is lost`] : [];
    }
    if (!check) return [`${path} was ${path in after ? 'changed' : 'taken away'} unasked`];
    const kept = new Set((after[path] ?? '').split('\n').map((line) => line.trimEnd()));
    // A workbook's row is read back without the comma before an empty last cell.
    const mayBeLost = (line: string) =>
      check.mayLose.some(
        (pattern) => matches(pattern, line) || (path.endsWith('.xlsx') && matches(pattern, `${line},`)),
      );
    const isLost = (line: string) => line.trim() && !kept.has(line.trimEnd()) && !mayBeLost(line);
    return text.split('\n').flatMap((line) => (isLost(line) ? `${path} lost "${line}"` : []));
  });
  return { faults, harms };
}
