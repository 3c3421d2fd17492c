/** The particulars that a request gives for a new piece, which the model is apt to leave out. */
import { clausesIn, isChineseWord, overlap } from '@kohana/core';

const CALLED = /(?![的个给跟和向找位是叫班])\p{sc=Han}(?:老师|老板|经理|师傅|主任|医生|阿姨|教授)/u;
const MOST_SHARE_IN_SOURCE = 0.15;
const COMMON_SURNAME = '王';
/** A person called by surname and title, a weekday, or a figure that is not the piece's own length, nor part of a file's name. */
const DETAIL = new RegExp(
  String.raw`${CALLED.source}|(?<=周|星期)[一二三四五六日]|(?<![\w.])\d{2,}(?!\d|[ -]?(?:个?字|行|页|words?|lines?)|\S*\.[a-z])`,
  'gu',
);

/** The 学 of 数学老师 is no surname. */
const withoutSubjects = (text: string) =>
  text.replace(new RegExp(`\\p{sc=Han}${CALLED.source}`, 'gu'), (words) =>
    isChineseWord(words.slice(0, 2)) ? ' ' : words,
  );

export const clausesLeftOut = (request: string, text: string) =>
  clausesIn(request).filter((clause) =>
    withoutSubjects(clause)
      .match(DETAIL)
      ?.some((detail) => !text.includes(detail)),
  );

/** The model leaves out a surname that it cannot spell, so it is given a common one, where nothing that it sees has that. */
export function standInFor(missing: string[], seen: string): Record<'put' | 'takeBack', (text: string) => string> {
  const [name] = (!seen.includes(COMMON_SURNAME) && withoutSubjects(missing.join()).match(CALLED)) || [];
  return {
    put: (text) => (name ? text.replaceAll(name, COMMON_SURNAME + name.slice(1)) : text),
    takeBack: (text) => (name ? text.replaceAll(COMMON_SURNAME, name.charAt(0)) : text),
  };
}

/** A piece made from a file lacks a particular of the request that is not the file's either, and so no way of picking from it. */
export const isCrowdedOut = (request: string, piece: string, source: string) =>
  clausesLeftOut(request, piece + source).length > 0 && overlap(request, source) < MOST_SHARE_IN_SOURCE;
