// Cuts a text into passages for the index, between sentences.

import { piecesWithin, type Span, sentencesOf } from '@kohana/core';

/** In Latin letters; a Chinese character says as much as three. In documents, shorter passages were found no better. */
const PASSAGE_SIZE = 480;

const sizeOf = (text: string) => text.length + 2 * (text.match(/[\u2e80-\ud7ff]/g)?.length ?? 0);

/**
 * Joined, they are the text. A passage that is large enough ends with its paragraph where that is near, so the cuts
 * after an edit soon fall where they did before, and those passages keep their vectors.
 */
export function passageSpans(text: string, usual = PASSAGE_SIZE): Span[] {
  const spans: Span[] = [];
  let [start, end, size] = [0, 0, 0];
  for (const sentence of sentencesOf(text)) {
    const isEndless = sentence.length > PASSAGE_SIZE / 3 && sizeOf(sentence) > PASSAGE_SIZE;
    for (const piece of isEndless ? piecesWithin(sentence, PASSAGE_SIZE, sizeOf) : [sentence]) {
      end += piece.length;
      size += sizeOf(piece);
      if (size < usual * (/\n\s*$/.test(piece.slice(-8)) ? 0.75 : 1.25)) continue;
      spans.push({ start, end });
      [start, size] = [end, 0];
    }
  }
  const last = spans.at(-1);
  if (last && size < usual / 3) last.end = end;
  else if (end > start) spans.push({ start, end });
  return spans;
}
