/**
 * Proofreads a file, or polishes a Word file, a paragraph at a time. The result is one edit. In a Word file it is tracked,
 * so that the user accepts or rejects each change.
 */
import { likeliest, type Step, type StepEnd, secondOpinionOn, shortened, Unreadable } from '@kohana/core';
import { choice } from './names.ts';
import fixOrTell from './prompts/fix-or-tell.json' with { type: 'json' };
import prompt from './prompts/proofread.json' with { type: 'json' };

const ONLY_ANSWER = { instructions: '只写答案。', examples: [] };
const MAY_BE_EDIT = 0.05;
export const WORD = /\.docx$/i;
export const PROSE = /\.(?:docx|txt|md)$/i;
const MOST_PARAGRAPHS = 400;
/** What the model is not shown, and so cannot lose: heading marks and list labels. */
const LEAD = /^\s*(?:#+ |\[Text box\] )?(?:(?:-|[\d.]+|\(?\w{1,3}[.)]|第\S{1,5}[条章节]|\S{1,4}[、）]) )?/;
/** Pictures, notes, equations, struck text and figures have to come through as they are. */
const FIXED = /\[[^\]]*\]|\$[^$]+\$|~~.+?~~|\d+/g;

const fixedIn = (text: string) => text.match(FIXED)?.sort().join() ?? '';

async function corrected(step: Step, text: string): Promise<string> {
  // The user's own words tell of the file's subject, and tempt the model to write about it.
  const toCorrect = /\p{sc=Han}/u.test(text) ? '改改错别字' : 'check my spelling';
  const request = step.label === 'polish' ? shortened(step.request) : toCorrect;
  const { text: said, reason } = await step.complete(prompt, `Request: ${request}\nText: ${text}`, {
    maxOutput: text.length * 2 + 40,
    stopWhen: (written) => /\S\s*\n/.test(written),
  });
  const line = said.trim().split('\n')[0]?.trim() ?? '';
  const isSameLanguage = /\p{sc=Han}/u.test(line) === /\p{sc=Han}/u.test(text);
  const isAsLong = line.length > text.length * 0.6 && line.length < text.length * 1.5 + 5;
  if (reason === 'length' || !isSameLanguage || !isAsLong || fixedIn(line) !== fixedIn(text)) return text;
  return step.label === 'polish' ? line : (await import('./slips.ts')).slipsMended(text, line);
}

/** Code finds where a Chinese slip may be, and the model only says which spelling is the usual one. */
async function withUsualSpelling(step: Step, text: string): Promise<string> {
  if (!/\p{sc=Han}/u.test(text)) return text;
  const usualOf = async (spellings: string[]) =>
    likeliest(spellings, await step.choose(ONLY_ANSWER, '写一个常用的成语。', spellings)).item;
  const [{ idiomsMended }, { homophonesMended }] = await Promise.all([
    import('./idioms.ts'),
    import('./homophones.ts'),
  ]);
  return homophonesMended(await idiomsMended(text, usualOf), (start, choices) =>
    step.choose(ONLY_ANSWER, '写一句话。', choices, start).catch((error) => {
      // It expects none of them.
      if (error instanceof Unreadable) return [];
      throw error;
    }),
  );
}

const WISHES = ['tell', 'fix'];
const weighWishes = secondOpinionOn(
  WISHES,
  () => import('./prompts/fix-or-tell-examples.json', { with: { type: 'json' } }),
);

/** By itself the model hardly tells the two apart. */
async function isOnlyToBeTold(step: Step): Promise<boolean> {
  const request = shortened(step.request);
  const [tell = 0] = await weighWishes(request, await step.choose(fixOrTell, request, WISHES));
  return tell >= 0.5;
}

const mayBeEdit = (step: Step) => step.probabilityOf('edit') >= MAY_BE_EDIT;

/** "Correct the programme" may follow the news of what is wrong in it. */
async function statesChange(step: Step): Promise<boolean> {
  if (step.label !== 'proofread' || step.isConfirmed) return false;
  return (await choice(step, 'Look for typos, or make a stated change?', ['typos', 'change'])) === 'change';
}

async function proofreadFile(step: Step, path: string): Promise<StepEnd> {
  const { turn } = step;
  const { text, body = text } = await step.read(path);
  const lines = body.split('\n');
  const places = lines.flatMap((line, at) =>
    /\p{L}.*\p{L}.*\p{L}/u.test(line) && !/^(\||\[Image|\$\$)/.test(line) ? at : [],
  );
  for (const [done, at] of places.slice(0, MOST_PARAGRAPHS).entries()) {
    turn.progress({ zh: `正在校对 ${path}`, en: `Proofreading ${path}` }, done, places.length);
    const line = lines[at] ?? '';
    const lead = LEAD.exec(line)?.[0] ?? '';
    lines[at] = lead + (await corrected(step, await withUsualSpelling(step, line.slice(lead.length))));
  }
  const revised = lines.join('\n');
  if (revised === body && !mayBeEdit(step) && (await statesChange(step))) return step.runAs('edit', step.request, path);
  const read = Math.min(places.length, MOST_PARAGRAPHS);
  const hasTables = /^\|/m.test(body);
  const covered = {
    zh: `看了 ${places.length} 段中的 ${read} 段${hasTables ? '，表格没有看' : ''}。`,
    en: `${read} of ${places.length} paragraphs were checked${hasTables ? ', and no tables' : ''}.`,
  };
  const none = { zh: '没有发现要改的地方。', en: ' Nothing was found to change.' };
  const isTold = revised !== body && step.label === 'proofread' && (await isOnlyToBeTold(step));
  if (revised !== body && !isTold)
    await turn.call([{ name: 'edit', arguments: { path, old_text: body, new_text: revised, track: WORD.test(path) } }]);
  if (isTold) turn.reply((await import('./slips.ts')).listOfSlips(body, revised));
  const untouched = { zh: '文件没有改动。', en: ' The file was not changed.' };
  turn.reply(
    covered[turn.language] + (revised === body ? none[turn.language] : isTold ? untouched[turn.language] : ''),
  );
  return revised === body || isTold ? 'unneeded' : 'done';
}

export async function proofread(step: Step): Promise<StepEnd> {
  // "That was a typo, it is…" corrects the last change.
  if (
    step.facts.last?.turn.changes.length &&
    step.probabilityOf('correct') >= MAY_BE_EDIT &&
    step.facts.likely.every(({ named }) => named === 0)
  )
    return step.runAs('correct', step.request);
  if (mayBeEdit(step) && (await statesChange(step))) return step.runAs('edit', step.request);
  const [file] = await step.pickFiles({ question: 'Which files are to be changed?', isForChange: true });
  if (!file) return 'loop';
  if (step.label === 'polish' && !WORD.test(file.path)) return 'pass';
  return PROSE.test(file.path) ? proofreadFile(step, file.path) : step.runAs('edit', step.request);
}

/** A translation or a new draft is no set of corrections, and is left to the general step. A new name is a plain edit. */
export async function polishIfMeant(step: Step): Promise<StepEnd> {
  const question = 'Is the wording to be polished, the text made anew, or a stated change made?';
  const meant = await choice(step, question, ['polish', 'anew', 'change']);
  if (meant === 'change') return step.runAs('edit', step.request);
  return meant === 'anew' ? 'pass' : proofread(step);
}
