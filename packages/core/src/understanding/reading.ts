/**
 * The reading: the model labels a message with the kinds of step that it asks for. The prompt is every kind's labels
 * and examples, and stays cached; only the message and a few facts are new. The answer is one token's probabilities.
 */
import { parse } from 'node:path/posix';
import { clausesIn } from '../base/text/passages.ts';
import { cutMiddle, estimateTokens } from '../base/text/tokens.ts';
import type { Feature } from '../contracts/feature.ts';
import type { EngineParts } from '../contracts/parts.ts';
import type { Facts, Prompt, Step, StepKind } from '../contracts/step.ts';
import type { ActiveTurn } from '../contracts/turn.ts';
import type { StepEffect } from '../protocol/index.ts';
import { kindsOf, ownerOf } from './kinds.ts';
import { choose, likeliest, Unreadable } from './questions.ts';
import frame from './reading.json' with { type: 'json' };
import { SecondOpinion } from './second-opinion.ts';

/** An order stands at the start or the end of a long message; its middle is pasted text. */
const MESSAGE_TOKENS = 140;
/** Where no effect has this much of the probability, the user is asked. */
const SURE = 0.5;
const MAY_BE_QUESTION = 0.25;
const WORTH_OFFERING = 0.08;
const MOST_OFFERED = 3;
const MOST_STEPS = 3;
const SURE_OF_MORE = 0.8;

export interface Reading {
  /** In the order in which they are to be done. */
  labels: string[];
  probabilities: Record<string, number>;
  /** Where the model is unsure, the labels that the user is to choose from. */
  doubts?: string[];
}

const labelsOf = (kinds: StepKind[]) => [...new Set(kinds.flatMap(({ labels }) => Object.keys(labels)))];

/** Labels take turns, so that no stretch of the examples favours one of them. */
function listOf(kinds: StepKind[]): string {
  const labels = kinds.flatMap(({ labels }) => Object.entries(labels));
  const examples = labels
    .flatMap(([label, { examples }]) =>
      examples.map((example, index) => ({ line: `${example} → ${label}`, place: (index + 0.5) / examples.length })),
    )
    .sort((a, b) => a.place - b.place);
  const meanings = labels.flatMap(([label, { about }]) => (about ? `${label}: ${about}` : []));
  return [meanings.join('\n'), examples.map(({ line }) => line).join('\n')].filter(Boolean).join('\n\n');
}

/** It lists every kind, on offer or not, so that it never changes. Those that are only sometimes on offer come last. */
export function readingPrompt(kinds: StepKind[]): Prompt {
  const lists = [kinds.filter(({ isPossible }) => !isPossible), kinds.filter(({ isPossible }) => isPossible)];
  return { ...frame, instructions: [frame.instructions, ...lists.map(listOf)].filter(Boolean).join('\n\n') };
}

let trained: { key: string; opinion: Promise<SecondOpinion> } | undefined;

async function train(kinds: StepKind[], features: Feature[]): Promise<SecondOpinion> {
  const examples: Record<string, string[]> = {};
  const add = (label: string, texts: string[]) =>
    Object.assign(examples, { [label]: [...(examples[label] ?? []), ...texts] });
  for (const [label, { examples: shown }] of kinds.flatMap(({ labels }) => Object.entries(labels)))
    add(
      label,
      shown.map((text) => text.replace(/ ?\[.*?\] ?/g, '')),
    );
  for (const feature of features)
    for (const [label, texts] of Object.entries((await feature.messages?.())?.default ?? {})) add(label, texts);
  return SecondOpinion.trainedOn(examples);
}

function opinionOn(parts: EngineParts, key: string): Promise<SecondOpinion> {
  if (trained?.key !== key) trained = { key, opinion: train(kindsOf(parts), parts.features) };
  return trained.opinion;
}

export function shortened(message: string): string {
  return cutMiddle(message, MESSAGE_TOKENS, estimateTokens).replace(/\s+/g, ' ').trim();
}

function questionOf({ text, attachments }: ActiveTurn, { likely, last }: Facts): string {
  const hasChanged = last && last.turn.changes.length > 0;
  const files = [...attachments.map(({ name }) => name), ...likely.slice(0, 2).map(({ path }) => path)];
  return [
    last?.files[0] && `[just ${hasChanged ? 'changed' : 'read'} ${last.files[0]}]`,
    shortened(text),
    files.length > 0 && `[${files.join(', ')}]`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** A file may be called 新建文本文档, and its name is no order to make one. A short name, such as 待办, does tell. */
function withoutNames(message: string, { likely }: Facts): string {
  const names = likely.map(({ path }) => parse(path).name).filter((name) => /\p{sc=Han}{5}/u.test(name));
  return names.reduce((rest, name) => rest.replaceAll(name, '文档'), message);
}

/** The chance of each label on offer, for a part of a message and with no facts in view. */
export async function readClause(ask: Step['choose'], clause: string, parts: EngineParts, kinds: StepKind[]) {
  const [prompt, all, words] = [readingPrompt(kindsOf(parts)), labelsOf(kinds), shortened(clause)];
  const weights = (await opinionOn(parts, prompt.instructions)).weigh(words, all, await ask(prompt, words, all));
  return (label: string) => weights[all.indexOf(label)] ?? 0;
}

/** Told to answer in one word, the model does. Begun as the listed examples are, it labels. A server's odd reply may have any cause, and stands. */
async function labelled(turn: ActiveTurn, prompt: Prompt, question: string, labels: string[]): Promise<number[]> {
  try {
    return await choose(turn, prompt, question, labels);
  } catch (error) {
    const isOwnRuntime = error instanceof Unreadable && (await turn.model()).info.controlTokens !== undefined;
    if (!isOwnRuntime) throw error;
    return choose(turn, prompt, question, labels, '→');
  }
}

/** `kinds` are those that are on offer now. */
export async function readMessage(
  turn: ActiveTurn,
  facts: Facts,
  parts: EngineParts,
  kinds: StepKind[],
): Promise<Reading> {
  const prompt = readingPrompt(kindsOf(parts));
  const question = questionOf(turn, facts);
  const all = labelsOf(kinds);
  // The first time, it is trained while the model reads.
  const [own, opinion] = await Promise.all([
    labelled(turn, prompt, question, all),
    opinionOn(parts, prompt.instructions),
  ]);
  const weights = opinion.weigh(withoutNames(shortened(turn.text), facts), all, own);
  const probabilities = Object.fromEntries(all.map((label, index) => [label, weights[index] ?? 0]));

  const kindOf = (label: string) => ownerOf(label, kinds);
  const shareIn = (chances: number[], effect?: StepEffect) =>
    all.reduce((sum, label, at) => sum + (kindOf(label)?.effect === effect ? (chances[at] ?? 0) : 0), 0);
  const weightOf = (label: string) => probabilities[label] ?? 0;
  const ranked = kinds
    .map((kind) => ({ kind, labels: all.filter((label) => kindOf(label) === kind) }))
    .filter(({ labels }) => labels.length > 0)
    .map(({ kind, labels }) => ({
      effect: kind.effect,
      label: likeliest(labels, labels.map(weightOf)).item,
      weight: labels.reduce((sum, label) => sum + weightOf(label), 0),
    }))
    .sort((a, b) => b.weight - a.weight);
  const shareOf = (effect: StepEffect) =>
    ranked.reduce((sum, one) => sum + (one.effect === effect ? one.weight : 0), 0);
  const [first] = ranked.toSorted((a, b) => shareOf(b.effect) - shareOf(a.effect));
  if (!first) return { labels: [], probabilities };
  const offered = ranked.filter(({ weight }) => weight >= WORTH_OFFERING).slice(0, MOST_OFFERED);
  const isInDoubt = shareOf(first.effect) < SURE && offered.some(({ effect }) => effect !== first.effect);
  if (isInDoubt) return { labels: [], probabilities, doubts: offered.map(({ label }) => label) };
  const toAsk = all.reduce((sum, label) => sum + (kindOf(label) === kindOf('ask') ? weightOf(label) : 0), 0);
  // A question never changes a file, so the user is asked sooner where it may be one.
  if (['change-file', 'move', 'delete'].includes(first.effect) && toAsk >= MAY_BE_QUESTION)
    return { labels: [], probabilities, doubts: [first.label, 'ask'] };

  // Nor is a change that the model was sure of passed over on the second opinion's word alone.
  const { item: ownLabel, probability: ownChance } = likeliest(all, own);
  const toChange = shareIn(own, 'change-file');
  const isSureOfChange = ownChance >= SURE_OF_MORE || (first.label === 'chat' && toChange >= 1 - MAY_BE_QUESTION);
  const isPassedOver = first.effect === 'words' && kindOf(ownLabel)?.effect === 'change-file' && isSureOfChange;
  // Nor is a file's text changed where the model was sure that only its name was to be.
  const isOverreach = first.effect === 'change-file' && ownLabel === 'rename' && ownChance >= SURE_OF_MORE;
  if (isPassedOver || isOverreach) return { labels: [], probabilities, doubts: [first.label, ownLabel] };

  // The second opinion does not see the turn before, so it cannot tell a correction from a change.
  const isCorrection = ownLabel === 'correct' && ownChance >= SURE_OF_MORE && first.effect === kindOf(ownLabel)?.effect;
  if (isCorrection) probabilities[ownLabel] = ownChance;
  const labels = [isCorrection ? ownLabel : first.label];
  // A new file is named and placed by the step that makes it.
  const clauses = first.effect === 'words' || first.effect === 'new-file' ? [] : clausesIn(shortened(turn.text));
  while (labels.length < Math.min(MOST_STEPS, clauses.length)) {
    const [more = 0] = await choose(turn, prompt, question, [' +', '.'], labels.join(' + '));
    if (more < SURE_OF_MORE) break;
    const { item, probability } = likeliest(all, await choose(turn, prompt, question, all, `${labels.join(' + ')} +`));
    const effect = kindOf(item)?.effect;
    // "Add a dish, then rename it": the second opinion went by the end of the message, and the model by its start.
    if (
      labels.length === 1 &&
      first.effect === 'move' &&
      effect === 'change-file' &&
      ownChance >= SURE_OF_MORE &&
      kindOf(ownLabel)?.effect === effect
    )
      return { labels: [item, first.label], probabilities };
    // One run of a kind does all of the message that is its to do.
    if (probability < SURE || effect === 'words' || labels.some((label) => kindOf(label)?.effect === effect)) break;
    // "Duplicate it and call it X" may be read as a renaming, which would leave no file of the old name.
    if (effect === 'copy' && first.label === 'rename')
      return { labels: [], probabilities, doubts: [item, first.label] };
    // A file that has been moved is not there to be copied.
    if (effect === 'copy' && first.effect === 'move') break;
    // The model readily adds a step that nobody asked for, so the end of the message must read so by itself.
    const alone = await choose(
      turn,
      prompt,
      clauses.slice(Math.max(labels.length, clauses.length - 2)).join(', '),
      all,
    );
    if (shareIn(alone, effect) < SURE_OF_MORE) break;
    labels.push(item);
  }
  return { labels, probabilities };
}
