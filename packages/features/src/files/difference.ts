/** How two texts differ, sentence by sentence, by a real diff. */
import { clip, figuresIn, type Language, sentencesOf } from '@kohana/core';

const MOST_SHOWN = 30;
const DIFF_MILLISECONDS = 2000;

/** A slide that has only moved has another number. */
const piecesOf = (text: string) =>
  sentencesOf(text)
    .map((sentence) => sentence.trim())
    .filter((sentence) => sentence !== '' && !/^\[(?:Slide|Page) \d+\]$/.test(sentence));

const HEADING = /^#+ /;

/** "Ready in two days" says little without its heading. A text's only heading is its title. */
function underHeadings(own: string[], all: string[]): string[] {
  const hasSections = all.filter((piece) => HEADING.test(piece)).length > 1;
  const headings = new Map<string, string>();
  let heading = '';
  for (const piece of hasSections ? all : []) {
    if (HEADING.test(piece)) heading = piece.replace(HEADING, '');
    else if (heading && !headings.has(piece)) headings.set(piece, `(${heading}) `);
  }
  return own.map((piece) => (headings.get(piece) ?? '') + piece.replace(/^(?:#+|[-*]) /, ''));
}

/** For sentences that differ in one figure alone, by how much it has moved. */
function movesBetween(old: string[], fresh: string[]): string[] {
  const formOf = (piece: string) => piece.replace(/\d[\d,]*(?:\.\d+)?/g, '#');
  const isAlone = (piece: string, all: string[]) => all.filter((one) => formOf(one) === formOf(piece)).length === 1;
  return old.flatMap((piece) => {
    const twin = fresh.find((one) => formOf(one) === formOf(piece));
    const [[from, second], [to]] = [figuresIn(piece), figuresIn(twin ?? '')];
    if (
      from === undefined ||
      to === undefined ||
      second !== undefined ||
      !isAlone(piece, old) ||
      !isAlone(piece, fresh)
    )
      return [];
    const move = Number((to - from).toPrecision(12));
    return /\d\W{0,2}$/.test(piece) && !/-\d/.test(piece)
      ? `- ${clip(piece.replace(/[。.]$/, ''), 200)} → ${to} (${move > 0 ? '+' : ''}${move})`
      : [];
  });
}

/** `shown` is for the user. `sides` is for the model, and empty where neither text has a sentence that the other lacks. */
export async function differenceOf(
  [firstName, firstText]: [string, string],
  [secondName, secondText]: [string, string],
  language: Language,
): Promise<{ shown: string; sides: string[] }> {
  const { diffArrays } = await import('diff');
  const [first, second] = [piecesOf(firstText), piecesOf(secondText)];
  // Sorted, a line that has only moved is no difference.
  const parts = diffArrays(first.toSorted(), second.toSorted(), { timeout: DIFF_MILLISECONDS });
  const onlyIn = (pieces: string[], others: string[], side: 'removed' | 'added') => {
    const shared = new Set(others);
    const own = new Set(
      parts?.flatMap((part) => (part[side] ? part.value : [])) ?? pieces.filter((one) => !shared.has(one)),
    );
    return underHeadings([...new Set(pieces.filter((piece) => own.has(piece)))], pieces);
  };
  const sides = [
    { name: firstName, pieces: onlyIn(first, second, 'removed') },
    { name: secondName, pieces: onlyIn(second, first, 'added') },
  ].filter(({ pieces }) => pieces.length > 0);
  if (sides.length === 0) {
    const same =
      first.join() === second.join()
        ? { zh: '的内容完全相同。', en: 'have the same text.' }
        : { zh: '的内容相同，只是顺序不同。', en: 'have the same lines, in another order.' };
    return {
      shown: `\`${firstName}\` ${language === 'zh' ? '和' : 'and'} \`${secondName}\` ${same[language]}`,
      sides: [],
    };
  }
  const listed = sides.map(({ name, pieces }) => {
    const rest = pieces.length - MOST_SHOWN;
    const more = rest > 0 ? [{ zh: `……还有 ${rest} 处`, en: `… and ${rest} more` }[language]] : [];
    const heading = { zh: `只在 \`${name}\` 里：`, en: `Only in \`${name}\`:` }[language];
    return [heading, ...[...pieces.slice(0, MOST_SHOWN), ...more].map((piece) => `- ${clip(piece, 300)}`)].join('\n');
  });
  const [old, fresh] = sides.map(({ pieces }) => pieces.slice(0, MOST_SHOWN));
  const moves = movesBetween(old ?? [], fresh ?? []);
  const heading = {
    zh: `从 \`${firstName}\` 到 \`${secondName}\`：`,
    en: `From \`${firstName}\` to \`${secondName}\`:`,
  };
  return {
    shown: [...listed, ...(moves.length > 0 ? [[heading[language], ...moves].join('\n')] : [])].join('\n\n'),
    sides: sides.map(({ name, pieces }) => `Only in ${name}:\n${pieces.join('\n')}`),
  };
}
