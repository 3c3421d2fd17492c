/** "Call the piece about Gran X": the model may put the new title over the words by which the request knows the text. */
import { quotationsIn, type Step } from '@kohana/core';
import { sureAnswer } from './confirm.ts';
import { withTitlesQuoted } from './swap.ts';

const SURE = 0.9;

/** Where the request's one quotation went into the body in place of old words, the model is asked whether it is the title. */
export async function withTitleIfMeant(step: Step, before: string, after: string): Promise<string> {
  const [[title = '', ...body], [newTitle, ...newBody]] = [before.split('\n'), after.split('\n')];
  // Words of the request that have taken the place of a whole line are as good as quoted.
  const dictated = newBody.filter((line, at) => line !== body[at] && line.trim() && step.request.includes(line));
  const quotations = quotationsIn(withTitlesQuoted(step.request));
  const [quoted, second] = quotations.length > 0 ? quotations : dictated;
  const isInBody = quoted && !before.includes(quoted) && body.length === newBody.length && after.includes(quoted);
  if (!title.startsWith('# ') || newTitle !== title || second || !isInBody) return after;
  const meant = await sureAnswer(step, 'Is it the title that is to change, or other words?', ['title', 'words'], SURE);
  return meant === 'title' ? [`# ${quoted}`, ...body].join('\n') : after;
}
