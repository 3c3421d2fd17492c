/** Which line a change belongs to, where a request has several figures or a text several like lines. */
import { clausesIn, keyTerms, termsHeld } from '@kohana/core';
import type { Piece } from './passages.ts';
import { likenessOf } from './support.ts';

const FIGURE = /[\d两二三四五六七八九十]/;

const wordsHeld = (said: string, line: string) => termsHeld(keyTerms(said), line).filter((term) => term.length > 1);

/** The request without the clauses that give a figure for another line. With those in view the model puts it in this one too. */
export function requestFor(line: string, others: string[], request: string): string {
  const clauses = clausesIn(request).map((clause) => {
    const countIn = (text: string) => wordsHeld(clause, text).filter((term) => !/\d/.test(term)).length;
    return { clause, lead: countIn(line) - Math.max(0, ...others.map(countIn)), isAbout: countIn(line) > 0 };
  });
  const withFigure = clauses.filter(({ clause }) => FIGURE.test(clause));
  const foreign = withFigure.filter(({ lead, isAbout }) => lead < 0 && !isAbout);
  if (!withFigure.some(({ isAbout }) => isAbout) || request.includes('\n')) return request;
  return foreign.reduce(
    (rest, { clause }) => rest.replace(clause, '').replace(/(?:[\s，,；;]|\band\b)+$/, ''),
    request,
  );
}

/** The line that the new one is really a change of: it is more like that, and the request fits that as well in every way. */
export function lineMeant(pointed: Piece, fresh: string, pieces: Piece[], request: string): Piece {
  const held = wordsHeld(request, pointed.text);
  const fitsBetter = ({ text }: Piece) => {
    const own = wordsHeld(request, text);
    // "Pitch 5" is nothing like the title that it would wipe out.
    if (likenessOf(pointed.text, fresh) === 0 && likenessOf(text, fresh) >= 0.5 && own.length > 0)
      return !text.includes(fresh);
    return !text.includes(fresh) && own.length >= held.length && held.every((term) => own.includes(term));
  };
  // A new title has words of the text below it.
  const isOfItsSort = ({ text }: Piece) => text.startsWith('#') || !fresh.startsWith('#');
  const [meant, second] = pieces.filter(
    (piece) =>
      isOfItsSort(piece) && likenessOf(piece.text, fresh) > likenessOf(pointed.text, fresh) && fitsBetter(piece),
  );
  return meant && !second && held.length > 0 ? meant : pointed;
}
