/** What a request gives for a new piece to say, and the piece does not. */
import { clausesIn, languageOf, overlap, type Step } from '@kohana/core';
import prompt from './prompts/clause-use.json' with { type: 'json' };

const SURE = 0.8;
const MOST_ASKED = 4;
/** A weekday, or a figure that is not the piece's own length, nor part of a file's name. */
const DETAIL = /(?<=周|星期)[一二三四五六日]|(?<![\w.])\d{2,}(?!\d|[ -]?(?:个?字|行|页|words?|lines?)|\S*\.[a-z])/g;

/** The clauses with a date or number that the text lacks, and those with no word in it that the model takes for a fact. */
export async function factsLeftOut(step: Step, text: string): Promise<string[]> {
  const clauses = clausesIn(step.request);
  const missing = clauses.filter((clause) => clause.match(DETAIL)?.some((figure) => !text.includes(figure)));
  // The first clause says what to write, and a piece in another language has none of the request's words.
  const later = languageOf(text, step.turn.language) === step.turn.language ? clauses.slice(1) : [];
  for (const clause of later.filter((one) => overlap(one, text) === 0 && !missing.includes(one)).slice(0, MOST_ASKED))
    if (((await step.choose(prompt, clause, ['fact', 'other']))[0] ?? 0) >= SURE) missing.push(clause);
  return missing;
}
