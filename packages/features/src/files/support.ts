/** What a request does and does not account for in a changed text. It rests on words and figures alone, so it can only raise a doubt. */
import {
  CHINESE_NUMBER,
  clausesIn,
  ENGLISH_NUMBER,
  figuresIn,
  foldText,
  keyTerms,
  overlap,
  withoutNumbers,
} from '@kohana/core';
import { holdsWordOf } from './passages.ts';

const LEAST_LIKENESS = 0.2;

export const linesOf = (text: string) =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

/** Each figure with the character that it counts, as in 6栋. Apart, neither is a word. */
export const countsIn = (text: string): string[] => text.match(/\d+(?:\.\d+)?\p{sc=Han}/gu) ?? [];

const wordsOf = (line: string): string[] => foldText(line).match(/\p{sc=Han}|\d+|[^\P{L}\p{sc=Han}]+/gu) ?? [];

/** From 0 to 1: the share of the longer line's words that the other has. Headings of one rank, and lines with one label, are alike. */
export function likenessOf(one: string, other: string): number {
  const [own, others] = [wordsOf(one), wordsOf(other)];
  const [label] = /^#+ |^(?!\d\d?[:：]\d)[^:：]{1,20}[:：]/.exec(one.trim()) ?? [];
  const shared = own.filter((word) => others.includes(word)).length / Math.max(1, own.length, others.length);
  return label && other.trim().startsWith(label) ? Math.max(0.5, shared) : shared;
}

/** The change takes out no word of the request and puts none in, nor a figure or a tick. */
export function isIdleChange(old: string, line: string, request: string): boolean {
  const [before, after, said] = [wordsOf(old), wordsOf(line), wordsOf(request)];
  const lost = before.filter((word) => !after.includes(word));
  const gained = after.filter((word) => !before.includes(word));
  const isAskedFor = [...lost, ...gained].some((word) => said.includes(word));
  return (lost.length > 0 || gained.length === 0) && !isAskedFor && !gained.some((word) => /^(?:\d+|x)$/.test(word));
}

/** The clauses, by default those after the first, that share no word with a line which has come or gone. */
export function clausesLeft(request: string, before: string, after: string, from = 1): string[] {
  const [old, fresh] = [new Set(linesOf(before)), new Set(linesOf(after))];
  const touched = [...old, ...fresh].filter((line) => !old.has(line) || !fresh.has(line)).join('\n');
  return clausesIn(request)
    .slice(from)
    .filter((clause) => overlap(clause, touched) === 0);
}

const NUMBER = new RegExp(`${CHINESE_NUMBER}|半|\\b(?:${ENGLISH_NUMBER}|half|double|an? (?:hour|day|week|month))\\b`);

/** A line has another figure than before, which the text did not have, though the request has no number to get it from. */
export function hasFigureFromNowhere(before: string, after: string, request: string): boolean {
  if (NUMBER.test(foldText(request)) || withoutNumbers(before) !== withoutNumbers(after)) return false;
  const known = figuresIn(before);
  return figuresIn(after).some((figure) => !known.includes(figure));
}

export interface Support {
  /** How many things speak against the change. */
  doubts: number;
  /** Old lines that are gone or changed, though the request has no word of them and gives nothing for their place. */
  unasked: string[];
  /** All old lines that are gone or changed. */
  reach: string[];
  /** Those of them that the request accounts for. */
  sound: string[];
  /** The text has gained a word of the request. */
  bringsWords: boolean;
}

export function supportFor(before: string, after: string, request: string): Support {
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const lost = old.filter((line) => !fresh.includes(line));
  const gained = fresh.filter((line) => !old.includes(line));
  const [terms, said] = [keyTerms(request), wordsOf(request)];
  const isDictated = (line: string, was = '') =>
    wordsOf(line).every((word) => said.includes(word) || wordsOf(was).includes(word) || /^(?:\d+|x)$/.test(word));
  const successorOf = (line: string) =>
    gained
      .filter((one) => likenessOf(line, one) >= LEAST_LIKENESS)
      .sort((a, b) => likenessOf(line, b) - likenessOf(line, a))[0];
  const counts = countsIn(request);
  const isMentioned = (line: string) => holdsWordOf(terms, line) || countsIn(line).some((one) => counts.includes(one));
  const changes = lost.map((line) => ({ line, to: successorOf(line), isMentioned: isMentioned(line) }));
  // A line that has only lost words has been given nothing.
  const isGivenAnew = (line: string, was: string) =>
    isDictated(line, was) && wordsOf(line).some((word) => !wordsOf(was).includes(word));
  const unasked = changes.filter(({ line, to, isMentioned }) => !isMentioned && !(to && isGivenAnew(to, line)));
  const reworded = changes.filter(({ line, to }) => to && !isDictated(to, line));
  const known = figuresIn(before + after);
  const isFigureLeft = gained.length > 0 && figuresIn(request).some((figure) => !known.includes(figure));
  const bringsWords = wordsOf(gained.join(' ')).some((word) => said.includes(word) && !foldText(before).includes(word));
  // New lines that hold nothing new of the request's are copies of old ones, or made up.
  const isHollow = fresh.length > old.length && !bringsWords;
  return {
    doubts:
      [unasked.length > 0, isFigureLeft, isHollow].filter(Boolean).length +
      reworded.length +
      (before === after ? 2 : 0),
    unasked: unasked.map(({ line }) => line),
    reach: lost,
    sound: changes.filter((one) => !unasked.includes(one) && !reworded.includes(one)).map(({ line }) => line),
    bringsWords,
  };
}
