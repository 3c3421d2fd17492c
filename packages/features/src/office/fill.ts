/** Fills a Word template once for each row of a sheet. The model picks the two files, and code does the rest. */
import type { Step, StepEnd } from '@kohana/core';
import { nameFor, stemOf } from './names.ts';
import { WORD } from './proofread.ts';

export const SHEET = /\.(?:xlsx?|csv)$/i;

export async function fillTemplate(step: Step): Promise<StepEnd> {
  const pick = async (type: RegExp, question: string) => {
    const among = ({ path }: { path: string }) => type.test(path);
    const all = step.facts.files.filter(among);
    return (all.length === 1 ? all : await step.pickFiles({ question, among }))[0]?.path;
  };
  const path = await pick(WORD, 'Which file is the template?');
  const sheet = path && (await pick(SHEET, 'Which file lists the rows to fill it from?'));
  if (!path || !sheet) return 'loop';
  const target = await nameFor(step, [path, sheet], stemOf(path), '');
  await step.turn.call([{ name: 'file', arguments: { action: 'fill', path, others: [sheet], target } }]);
  return 'done';
}
