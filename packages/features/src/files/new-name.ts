/**
 * A file's new name. With the old name in view the model keeps some of it, and without the text it takes the words "the
 * poem's title" for a name. So it writes one in each way that may be meant, and then picks among those.
 */
import { basename } from 'node:path/posix';
import {
  clausesIn,
  clip,
  excerptRules,
  foldName,
  likeliest,
  overlap,
  type Step,
  saysToLeave,
  shortened,
} from '@kohana/core';
import { askForPlace, chanceOfSource, cleanedName, isGiven, ONE_LINE, withoutExtension } from './names.ts';
import kept from './prompts/kept.json' with { type: 'json' };
import choosing from './prompts/name-choice.json' with { type: 'json' };
import fromText from './prompts/name-from-text.json' with { type: 'json' };
import prompt from './prompts/name-source.json' with { type: 'json' };
import { linesOf } from './support.ts';

export type Namer = (step: Step, path: string) => Promise<string>;

const SHOWN_CHARACTERS = 160;
const LONGEST_TITLE = 40;
const MAY_BE_FROM_TEXT = 0.05;
const LIKELY_FROM_TEXT = 0.76;
const NEARLY_SURE_OF_TEXT = 0.9;
const SURE_OF_TEXT = 0.94;
/** The model prefers a name that fits the text to the one that it was told, so that counts this many times. */
const GIVEN = 200;
const SENTENCE_MARK = /[，。！？；：]|[,.!?;:](?: |$)/;

const stemOf = (name: string) => foldName(withoutExtension(basename(name)));

/** A name may differ from the old one by only its letter case, its spaces or its ending. */
const isNew = (name: string, path: string) =>
  name !== '' && ![basename(path), withoutExtension(basename(path))].includes(name);

const nameFromOld: Namer = async (step, path) => (await askForPlace(step, `Where does ${path} go?`)).replace(/\/$/, '');

export const nameInRequest: Namer = async (step) => {
  const request = shortened(step.request);
  const [replyStart, grammar] = ['Given:', `root ::= " " excerpt\n${excerptRules(request)}`];
  const { text } = await step.complete(prompt, request, { ...ONE_LINE, replyStart, constraint: { grammar } });
  return cleanedName(text.slice(replyStart.length).trim());
};

/** Empty for a file with no text. The model embellishes a title, so a name that is not the text's own words gives way to that. */
export const nameFromText: Namer = async (step, path) => {
  const lines = linesOf(await step.peek(path)).map((line) => line.replace(/^#+ /, ''));
  const [first = '', second] = lines;
  if (!first) return '';
  const start = clip(lines.join('\n'), SHOWN_CHARACTERS);
  const { text } = await step.complete(fromText, `File:\n${start}\n\nRequest: ${shortened(step.request)}`, ONE_LINE);
  // The model may copy a field with its label.
  const name = (text.trim().split('\n')[0] ?? '').replace(/^([^:：]{1,12})[:：] ?(?=\S)/, (label, words) =>
    first.startsWith(label) || first === words ? label : '',
  );
  const isTitle = second && first.length <= LONGEST_TITLE && !SENTENCE_MARK.test(first);
  const rest = name.replace(first, '').trim();
  const isOwnWords = !SENTENCE_MARK.test(name) && lines.some((line) => line.endsWith(rest) || line.includes(name));
  const isKept = name !== '' && (isOwnWords || (!isTitle && overlap(name, start) > 0));
  // Before a title's colon stands only the sort of text that it is.
  const [own = ''] = (first.length <= LONGEST_TITLE ? first.replace(/：|: /, ' ') : first).split(SENTENCE_MARK);
  return cleanedName((isKept ? name : own).replaceAll('/', ' '));
};

/** The name for this file, and the way that gave it, which then serves for the job's other files. */
export async function newNameOf(step: Step, path: string): Promise<{ name: string; namer: Namer }> {
  const toText = await chanceOfSource(step, 'Text');
  if (toText >= SURE_OF_TEXT) return { name: await nameFromText(step, path), namer: nameFromText };
  const isSpelled = (name: string) => isNew(name, path) && isGiven(step, name);
  const said = await nameFromOld(step, path);
  // Without the text the model gives up or makes a name up, and would then copy the words that say where in it the name is.
  if (toText >= NEARLY_SURE_OF_TEXT && !isSpelled(said))
    return { name: await nameFromText(step, path), namer: nameFromText };
  const found = [{ name: said, namer: nameFromOld }];
  if (!isSpelled(said)) found.push({ name: await nameInRequest(step, path), namer: nameFromOld });
  // With the old name in view the model may also give up.
  const given = isSpelled(said) ? said : isNew(said, path) ? '' : (found[1]?.name ?? '');
  const ofText = toText >= MAY_BE_FROM_TEXT ? await nameFromText(step, path) : '';
  // A name from the text that is much like the given one is the model's improvement on it.
  if (!given || overlap(given, ofText) === 0) found.push({ name: ofText, namer: nameFromText });
  const stems = found.map(({ name }) => stemOf(name));
  // In "rename 111 and 222" the second is no name for the first.
  const others = step.facts.files
    .filter((file) => file.named === 1 && file.path !== path)
    .map((file) => stemOf(file.path));
  const isRival = (name: string) => ofText !== '' && others.includes(stemOf(name));
  const offered = found.filter(
    ({ name }, at) => isNew(name, path) && !isRival(name) && stems.indexOf(stemOf(name)) === at,
  );
  if (offered.length === 0) return { name: '', namer: nameFromOld };
  const names = offered.map(({ name }) => withoutExtension(basename(name)));
  const question = `Request: ${shortened(step.request)}\nNames: ${names.join(' / ')}`;
  const weights = await step.choose(
    choosing,
    question,
    names.map((name) => `${name};`),
  );
  const priors = offered.map(({ name }) => (name === given && toText < LIKELY_FROM_TEXT ? GIVEN : 1));
  return likeliest(offered, weights, priors).item;
}

/** "Leave the file's name alone" draws the reading to a renaming. */
export async function mayKeepName(step: Step): Promise<boolean> {
  for (const clause of clausesIn(shortened(step.request)).slice(1)) {
    if (!(await saysToLeave(step, clause))) continue;
    const [text = 1] = await step.choose(kept, clause, ['text', 'name', 'both']);
    if (text < 0.5) return true;
  }
  return false;
}
