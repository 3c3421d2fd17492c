/** Moves a line to beside another. The model has no operation for that, and writes over other lines. */
import { clausesIn, foldText, keyTerms, type Step, secondOpinionOn, shortened, sideOf, termsHeld } from '@kohana/core';
import { withClausesLeft } from './clauses-left.ts';
import { linesWrittenIn } from './correct.ts';
import prompt from './prompts/line-move.json' with { type: 'json' };
import { linesOf } from './support.ts';

const WISHES = ['order', 'else'];
const weigh = secondOpinionOn(WISHES, () => import('./prompts/line-move-examples.json', { with: { type: 'json' } }));
const SURE = 0.65;
const LONGEST_TEXT = 20_000;

/** The request speaks of the line and then of its new neighbour, or of the neighbour alone where the line was just written. */
export async function withLineMovedIfMeant(step: Step, path: string, text: string): Promise<string | undefined> {
  const { request } = step;
  const clauses = clausesIn(request);
  if ((step.label === 'add' && clauses.length < 2) || clauses.length > 2 || text.length > LONGEST_TEXT)
    return undefined;
  const terms = keyTerms(request).filter((term) => term.length > 1);
  const own = linesOf(text).filter((line) => !line.startsWith('#'));
  const held = own.map((line) => termsHeld(terms, line));
  const telling = terms.filter((term) => new Set(own.filter((_, at) => held[at]?.includes(term))).size === 1);
  const spoken = own
    .flatMap((line, at) => {
      const word = held[at]?.find((term) => telling.includes(term));
      return word ? { line, word } : [];
    })
    .sort((a, b) => foldText(request).indexOf(a.word) - foldText(request).indexOf(b.word));
  const [written, more] = linesWrittenIn(step.facts.last?.turn);
  const neighbour = spoken.at(-1);
  const moved = spoken.length === 2 ? spoken[0]?.line : spoken.length === 1 && !more ? written : undefined;
  const lines = text.split('\n');
  if (!neighbour || !moved || moved === neighbour.line || !lines.includes(moved) || /^\d+[.、)]/.test(moved))
    return undefined;
  // A clause after the move may ask for something else, and is done by itself.
  const [first = ''] = clauses;
  const isFirst = spoken.every(({ word }) => foldText(first).includes(word));
  if (step.label === 'add' && (!isFirst || spoken.length < 2)) return undefined;
  const said = shortened(isFirst ? first : request);
  const chanceFor = async (own?: number[]) => (await weigh(said, own))[0] ?? 0;
  if ((await chanceFor()) < 0.5) return undefined;
  const question = `Is ${spoken.length === 2 ? spoken[0]?.word : moved} put in another place in the order, or is something else done?`;
  if ((await chanceFor(await step.choose(prompt, `Request: ${said}\n${question}`, WISHES))) < SURE) return undefined;
  const side = await sideOf({ ...step, request: said }, neighbour.word);
  const rest = lines.toSpliced(lines.indexOf(moved), 1);
  const at = rest.indexOf(neighbour.line);
  if (side === 'end' || at < 0) return undefined;
  const after = rest.toSpliced(at + Number(side === 'after'), 0, moved).join('\n');
  return isFirst ? withClausesLeft(step, path, text, after) : after;
}
