// Finds the passage that an edit names in a file's text, forgiving the small slips of a model's copy.

import { likenessTo } from './likeness.ts';

export interface Match {
  start: number;
  end: number;
  replacement: string;
}

const MOST_MATCHES = 50;

function positionsOf(wanted: string, text: string): number[] {
  const found: number[] = [];
  for (let at = text.indexOf(wanted); at >= 0 && found.length < MOST_MATCHES; at = text.indexOf(wanted, at + 1))
    found.push(at);
  return found;
}

function plainForm(character: string): string {
  if ('“”「」'.includes(character)) return '"';
  if ('‘’'.includes(character)) return "'";
  const code = character.charCodeAt(0);
  return code > 0xff00 && code < 0xff5f ? String.fromCharCode(code - 0xfee0) : character;
}

/** The text less all that a model copies wrongly (spacing, width, the kind of quote), and where each character was. */
function skeletonOf(text: string): { skeleton: string; origins: Uint32Array } {
  const origins = new Uint32Array(text.length);
  const units = new Uint16Array(text.length);
  let length = 0;
  for (const { 0: run, index } of text.matchAll(/\S+/g)) {
    const endsInWord = length > 0 && /\w/.test(String.fromCharCode(units[length - 1] ?? 0));
    // The gap between two Latin words is part of what they say.
    if (endsInWord && /^\w/.test(run)) [origins[length], units[length++]] = [index - 1, 32];
    for (let at = 0; at < run.length; at++)
      [origins[length], units[length++]] = [index + at, plainForm(run.charAt(at)).charCodeAt(0)];
  }
  return { skeleton: Buffer.from(units.buffer, 0, length * 2).toString('utf16le'), origins };
}

function indentOf(line: string): string {
  return /^[^\S\n]*/.exec(line)?.[0] ?? '';
}

/** The new text, indented as the file is where the model's copy of the old text was indented otherwise. */
function reindented(newText: string, oldText: string, actual: string): string {
  const written = (text: string) => text.split('\n').filter((line) => line.trim());
  const [typed, real] = [written(oldText), written(actual)];
  const pairs = typed
    .slice(0, typed.length === real.length ? undefined : 1)
    .map((line, at) => ({ line, from: indentOf(line), to: indentOf(real[at] ?? '') }));
  let position = 0;
  const shift = (line: string) => {
    const [indent, inPlace] = [indentOf(line), pairs[position++]];
    // The same line as before, else the line that it replaces, else the deepest indent that it goes on from.
    const model =
      pairs.find((pair) => pair.line === line) ??
      (inPlace?.from === indent ? inPlace : undefined) ??
      pairs.filter(({ from }) => indent.startsWith(from)).sort((a, b) => b.from.length - a.from.length)[0] ??
      pairs[0];
    return (model?.to ?? '') + indent.slice(model?.from.length) + line.trimStart();
  };
  return newText.replace(/^.*\S.*$/gm, shift);
}

function looseMatch(text: string, start: number, end: number, oldText: string, newText: string): Match {
  const lineStart = start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1;
  const opensLine = text.slice(lineStart, start).trim() === '';
  const restOfLine = /^[^\S\n]*(?:\n|$)/.exec(text.slice(end, end + 200))?.[0];
  if (newText === '' && opensLine && restOfLine !== undefined)
    return { start: lineStart, end: end + restOfLine.length, replacement: '' };
  // The line ends around the old text were not matched, so those that the new text repeats are not added.
  const [lead, trail] = [/^\s*\n/.exec(oldText)?.[0] ?? '', /\s*$/.exec(oldText)?.[0] ?? ''];
  let inner = newText.startsWith(lead) ? newText.slice(lead.length) : newText;
  if (trail && inner.endsWith(trail)) inner = inner.slice(0, -trail.length);
  const actual = opensLine ? text.slice(lineStart, end) : text.slice(start, end);
  return { start: opensLine ? lineStart : start, end, replacement: reindented(inner, oldText, actual) };
}

/** Exact matches if there are any, else those that differ only in spacing, width or quotes. */
export function findMatches(text: string, oldText: string, newText: string): Match[] {
  const exact = positionsOf(oldText, text);
  if (exact.length > 0) return exact.map((start) => ({ start, end: start + oldText.length, replacement: newText }));
  const wanted = skeletonOf(oldText).skeleton;
  if (!wanted) return [];
  const { skeleton, origins } = skeletonOf(text);
  return positionsOf(wanted, skeleton).map((at) =>
    looseMatch(text, origins[at] ?? 0, (origins[at + wanted.length - 1] ?? 0) + 1, oldText, newText),
  );
}

const LEAST_LIKENESS = 0.1;
const MOST_PASSAGES = 4;

/** The passage most like `wanted`, exactly as it stands in the text. A tie gives several: shown one, a model edits that one. */
export function nearestPassages(text: string, wanted: string): string[] {
  // A paragraph is one line in most prose, so a long one is taken a sentence at a time.
  const cut = (whole: string) =>
    whole.split(/(?<=\n)/).flatMap((line) => (line.length > 160 ? line.split(/(?<=[。！？]|[.!?] )/) : [line]));
  const [pieces, wantedPieces] = [cut(text), cut(wanted.trim())];
  const anchor = wantedPieces.reduce((longest, piece) => (piece.length > longest.length ? piece : longest));
  const likeness = likenessTo(anchor);
  const scores = pieces.map((piece) => likeness(piece));
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  if (best <= LEAST_LIKENESS) return [];
  const places = scores.flatMap((score, at) => (score === best ? [at] : [])).slice(0, MOST_PASSAGES);
  const passages = places.map((at) => {
    const from = Math.max(0, at - wantedPieces.indexOf(anchor));
    return pieces
      .slice(from, from + wantedPieces.length)
      .join('')
      .trimEnd();
  });
  return [...new Set(passages)];
}
