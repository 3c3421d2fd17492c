/**
 * Steps in which the model writes: a new piece, one made from a file, a whole file anew, or more at a file's end. It
 * writes plain text with no tools in view, and code makes the call.
 */
import { extname } from 'node:path/posix';
import {
  allowanceOf,
  answerOf,
  type FileFact,
  keyTerms,
  languageOf,
  loopStart,
  type Step,
  type StepEnd,
  sentencesOf,
} from '@kohana/core';
import { withBlanksFromNotes } from './blanks.ts';
import { askIfAnother, secondLook, sureAnswer } from './confirm.ts';
import { clausesLeftOut, isCrowdedOut, standInFor } from './details.ts';
import { withExactCopies, withoutOwnYears } from './exact-copies.ts';
import { finishJob, MOST_FILES_IN_JOB } from './job.ts';
import { chanceOfSaving, readsAsFromFile } from './leanings.ts';
import { backgroundOf, bodyOf, broughtBy, partThatMatters } from './material.ts';
import { pathForNew, takenPaths, withoutExtension } from './names.ts';
import { editCall, holdsWordOf } from './passages.ts';
import prompt from './prompts/compose.json' with { type: 'json' };
import { stopsShort, withHeadingsAsSlides, withOwnWords } from './slides.ts';
import { askIfReordered } from './sort.ts';
import { sayNotFound } from './talk.ts';
import { otherLanguagesIn, plainRequestIfUntranslated, withDaysOf } from './translation.ts';

/** A small model keeps to its source only over a short stretch. */
const SECTION_CHARACTERS = 3000;
const ENDING_CHARACTERS = 1500;
const LEAST_CHANCE = 0.05;
/** Having the file in view does a new piece little harm, and a translation cannot do without. */
const MAY_BE_SOURCE = 0.3;
const SURE = 0.7;
const LIKELY_CHANGE = 0.2;
const WORDS_OF_MATERIAL = 2;
const TELLING_WORDS = 2.5;
const SHORT_CHARACTERS = 500;
const HAN = /\p{sc=Han}/u;
const TEXT_TYPES = /^\.(?:txt|md)$/i;

/** A small model answers in the language of the last thing that it read. */
const TASKS = {
  write: {
    zh: '写出正文。没有要求别的语言，就用中文。',
    en: 'Write the text, in English unless another language is asked for.',
  },
  derive: { zh: '按要求写出新文件的正文。', en: 'Write the text of the new file, as asked.' },
  summarize: {
    zh: '只写最要紧的几点，琐事和闲话一律不写，要比原文短得多。',
    en: 'Write only what matters most, far shorter than the file. Leave out the asides.',
  },
  rewrite: { zh: '按要求写出改好的全文。', en: 'Write the whole file anew, as asked.' },
  slides: {
    zh: '写出幻灯片：每页一个“# 标题”，下面是要点。',
    en: 'Write the slides: a "# title" for each, then its points.',
  },
  continue: { zh: '只写接在末尾的新内容。', en: 'Write only the new part, which goes at its end.' },
};

const isSlides = (task: string) => Object.values(TASKS.slides).includes(task);

/** A text that reaches the output limit is continued, while the window has room and it does not repeat itself. */
async function written(
  step: Step,
  material: string[],
  task: string,
  start?: string,
): Promise<{ text: string; isWhole: boolean }> {
  const { turn } = step;
  const question = [...backgroundOf(step), ...material, `Request: ${step.request}\n${task}`].join('\n\n');
  const { tokens, count } = await allowanceOf(turn);
  const room = tokens - count(question + JSON.stringify(prompt));
  // Left to itself the model writes "Slide 1:", which is no heading.
  let text = start ?? (isSlides(task) ? '#' : '');
  let isRestarted = false;
  for (;;) {
    const how = { replyStart: text || undefined, sampling: turn.plan.sampling, show: 'file' as const };
    const part = await step.complete(prompt, question, how);
    const isStuck = part.text.length <= text.length || loopStart(part.text) !== undefined;
    text = part.text;
    if (part.reason === 'length' && !isStuck && count(text) < room) continue;
    turn.show({ replace: true });
    // For a sign or a form the model may draw a border without end, and is then started on a title.
    if (part.reason === 'length' && !isRestarted && !/\p{L}/u.test(text)) {
      [text, isRestarted] = ['#', true];
      continue;
    }
    // After examples in Chinese it may write that, though nothing that it was given is.
    if (
      !isRestarted &&
      step.probabilityOf('translate') < 0.5 &&
      HAN.test(text) &&
      !HAN.test(question + turn.text) &&
      (task === TASKS.slides.en ||
        (task === TASKS.derive.en && step.probabilityOf('translate') < LEAST_CHANCE && step.label === 'write'))
    ) {
      [text, isRestarted] = [`# ${/\n[#\s]*(\S+)/.exec(material[0] ?? '')?.[1] ?? 'The'}`, true];
      continue;
    }
    // Or it sums up a Chinese text in English.
    if (
      !isRestarted &&
      task === TASKS.summarize.zh &&
      step.probabilityOf('translate') < LEAST_CHANCE &&
      !HAN.test(text) &&
      HAN.test(material[0] ?? '') &&
      otherLanguagesIn(step.request, material[0] ?? '').length === 0
    ) {
      [text, isRestarted] = ['要点：\n1.', true];
      continue;
    }
    const unfenced = /^```\w*\n([\s\S]*?)\n```$/.exec(text.trim())?.[1] ?? text.trim();
    // The model may end by saying what the file is called, or head a slide with the word "title".
    const own = unfenced
      .replace(/\n+(?:文件名|file ?name)[:：].*$/i, '')
      .replace(/^# (?:标题|title|slide) ?\d*\n+(?=# )/gim, '');
    return {
      text: own && `${withoutOwnYears(withExactCopies(own, question), question)}\n`,
      isWhole: part.reason !== 'length',
    };
  }
}

/** A short piece that left out a name, a date or a number which the request gives is written once more. */
async function writtenInFull(step: Step, material: string[], task: string) {
  const leftOutOf = (text: string) => clausesLeftOut(step.request, text);
  const first = await written(step, material, task);
  const missing = leftOutOf(first.text);
  if (missing.length === 0 || !first.isWhole || first.text.length > SHORT_CHARACTERS) return first;
  const reminder = { zh: `正文里要写明：${missing.join('，')}`, en: `The text must say: ${missing.join(', ')}` };
  const { put, takeBack } = standInFor(missing, [...backgroundOf(step), ...material, step.request].join());
  const second = await written(
    { ...step, request: put(step.request) },
    material,
    put(`${task}\n${reminder[step.turn.language]}`),
  );
  second.text = takeBack(second.text);
  return second.isWhole && leftOutOf(second.text).length < missing.length ? second : first;
}

function sectionsOf(text: string): string[] {
  const sections = [''];
  for (const sentence of sentencesOf(text)) {
    const last = sections.at(-1) ?? '';
    const isFull = last.length + sentence.length > SECTION_CHARACTERS * (last.endsWith('\n') ? 0.7 : 1);
    if (isFull && last) sections.push(sentence);
    else sections[sections.length - 1] = last + sentence;
  }
  return sections;
}

/** What the model makes of a file, a section at a time. */
async function writtenFrom(step: Step, path: string, source: string, task: string) {
  const sections = sectionsOf(source);
  const parts = [];
  for (const [index, section] of sections.entries()) {
    if (sections.length > 1)
      step.turn.progress({ zh: `正在处理 ${path}`, en: `Working on ${path}` }, index, sections.length);
    const material = [`File ${path}:\n${section.trim()}`];
    let part = await written(step, material, task);
    if (isSlides(task) && part.isWhole && stopsShort(part.text, section, step.request))
      part = await written(step, material, task, `${part.text}\n#`);
    if (isSlides(task)) part.text = withOwnWords(withHeadingsAsSlides(part.text, section, step.request), section);
    const request = plainRequestIfUntranslated(step, part.text, section);
    if (request) part = await written({ ...step, request }, material, '');
    const isTranslated =
      languageOf(part.text, 'en') !== languageOf(section, 'en') || step.probabilityOf('translate') >= 0.5;
    if (isTranslated) part.text = withDaysOf(section, part.text);
    parts.push(request && plainRequestIfUntranslated(step, part.text, section) ? { ...part, text: '' } : part);
  }
  return {
    text: parts.map(({ text }) => text).join('\n'),
    isWhole: parts.every(({ text, isWhole }) => isWhole && text !== ''),
  };
}

/** A text that was cut short is shown and not saved, and neither is one that only copies its source. */
function isFit({ turn }: Step, { text, isWhole }: { text: string; isWhole: boolean }, source = ''): boolean {
  if (!isWhole && text.trim()) turn.reply(text, 'model');
  return isWhole && text !== '' && text.trim() !== source.trim();
}

const SOURCE_QUESTION = 'Which files is the new text made from?';

async function sourcesOf(step: Step, isMaybeFromFile: boolean): Promise<FileFact[] | undefined> {
  const [near] = step.facts.likely;
  if (step.label === 'write' && !isMaybeFromFile) {
    const question = 'Is the new text made from what is in this file?';
    const isNear = near && (near.named > 0 || near.words >= TELLING_WORDS);
    // "My scribbles" may have no word in common with the file.
    if (!isNear)
      return (await readsAsFromFile(step.request))
        ? step.pickFiles({ question: SOURCE_QUESTION, mayBeAbsent: true })
        : [];
    // One word of a name may be chance, where the request has none of the text.
    const isChance = near.named < 1 && !holdsWordOf(keyTerms(step.request), await step.peek(near.path));
    return (await secondLook(step, question, ['yes', 'no'], near)) >= (isChance ? SURE : MAY_BE_SOURCE) ? [near] : [];
  }
  const files = await step.pickFiles({ question: SOURCE_QUESTION, most: MOST_FILES_IN_JOB });
  return files.length > 0 || step.label === 'write' ? files : undefined;
}

/** A new piece may draw on files that the request names or shares a name with, such as last year's report. */
async function namedMaterial(step: Step, path: string): Promise<string[]> {
  const material = [];
  for (const file of step.facts.likely.filter(({ named, words }) => named >= 0.6 || words >= WORDS_OF_MATERIAL)) {
    // The name was the new file's own, and is taken.
    if (withoutExtension(path).replace(/ \(\d+\)$/, '') === withoutExtension(file.path)) continue;
    material.push(
      `File ${file.path}:\n${partThatMatters((await step.read(file.path)).text, step.request, SECTION_CHARACTERS)}`,
    );
  }
  return material;
}

/** All are read first, so that one which cannot be read costs no finished text. */
async function bodiesOf(step: Step, files: FileFact[]): Promise<[path: string, body: string][]> {
  const bodies: [string, string][] = [];
  for (const { path } of files) bodies.push([path, await bodyOf(step, path)]);
  return bodies;
}

/** A bare "place → new place" reads like a note to be written, until the file that it is about is in view. */
async function isChangeOfOld(step: Step): Promise<boolean> {
  const [file] = step.facts.likely;
  const chance = step.probabilityOf('edit') + step.probabilityOf('add') + step.probabilityOf('rename');
  if (
    step.label !== 'write' ||
    step.isConfirmed ||
    !file ||
    (file.named === 0 && file.words < TELLING_WORDS) ||
    chance < LEAST_CHANCE
  )
    return false;
  const toChange = await secondLook(step, 'Change this file, or write a new one?', ['change', 'new'], file);
  if (toChange >= 0.5 && toChange < SURE && chance >= LIKELY_CHANGE)
    step.askWhich([{ label: 'add' }, { label: 'write' }]);
  // Against the reading, a second look does not change a file that the request hardly names.
  if (toChange >= SURE && file.named < 0.5 && step.probabilityOf('write') >= 0.5)
    step.askWhich([{ label: 'edit' }, { label: 'write' }]);
  return toChange >= SURE;
}

export async function compose(step: Step): Promise<StepEnd> {
  const { turn } = step;
  const [toSummarize, toTranslate] = [step.probabilityOf('summarize'), step.probabilityOf('translate')];
  const isMaybeFromFile = toSummarize + toTranslate >= (step.facts.likely[0]?.named ? 0.1 : 0.2);
  if (step.label !== 'write' && !step.isConfirmed) {
    const isForFile = await secondLook(step, 'Save it as a file, or only tell them?', ['file', 'tell']);
    // The model hears of a file in any request for a summary of one.
    const isTold = step.label === 'summarize' && (await chanceOfSaving(step.request, isForFile)) < 0.5;
    if (isForFile < 0.5 || isTold) return step.runAs('review', step.request);
  }
  if (await isChangeOfOld(step)) return step.runAs('edit', step.request);
  const brought = broughtBy(step);
  const sources = brought.length > 0 ? [] : await sourcesOf(step, isMaybeFromFile);
  if (!sources) {
    const isInMessage = await secondLook(step, 'Is the text in the message, or in a file?', ['message', 'file']);
    return isInMessage >= 0.5 ? 'chat' : sayNotFound(step);
  }
  if (sources[0] && sources.length === 1 && step.label !== 'write') await askIfAnother(step, sources[0]);
  const task =
    sources.length === 0 ? 'write' : toSummarize > Math.max(toTranslate, LEAST_CHANCE) ? 'summarize' : 'derive';
  const taskFor = (path: string) => TASKS[/\.pptx$/i.test(path) ? 'slides' : task][turn.language];
  const taken = takenPaths(step);
  const calls = [];
  const skipped: string[] = [];
  for (const [from, source] of await bodiesOf(step, sources)) {
    const path = await pathForNew(step, taken, from, TEXT_TYPES.test(extname(from)) ? extname(from) : undefined);
    let piece = await writtenFrom(step, from, source, taskFor(path));
    // A file on a like subject may have crowded out what the request itself gives.
    if (step.label === 'write' && sources[0]?.named !== 1 && isCrowdedOut(step.request, piece.text, source))
      piece = await writtenInFull(step, [], TASKS.write[turn.language]);
    if (step.label === 'write') piece.text = await withBlanksFromNotes(step, piece.text, source);
    if (sources.length === 1) askIfReordered(step, source, piece.text);
    // A table that is wanted as a workbook, or an outline as slides, is rightly the same text.
    if (isFit(step, piece, /\.(?:xlsx|pptx)$/.test(path) ? '' : source))
      calls.push({ name: 'write', arguments: { path, content: piece.text } });
    else skipped.push(from);
  }
  if (sources.length === 0) {
    const path = await pathForNew(step, taken);
    const piece = await writtenInFull(step, [...brought, ...(await namedMaterial(step, path))], taskFor(path));
    if (isFit(step, piece)) calls.push({ name: 'write', arguments: { path, content: piece.text } });
  }
  return finishJob(step, calls, skipped);
}

/** "Would you read on?" has the words of an order to write on, and a question never changes a file. */
async function askIfOnlyOpinion(step: Step): Promise<void> {
  if (step.isConfirmed || step.chosenFile) return;
  if ((await sureAnswer(step, 'Do they want work on the text, or only an opinion?', ['opinion', 'work'])) === 'opinion')
    step.askWhich([{ label: 'review' }, { label: step.label }]);
}

export async function rewrite(step: Step): Promise<StepEnd> {
  if (broughtBy(step).length > 0) return 'chat';
  await askIfOnlyOpinion(step);
  const question = 'Which files are to be changed?';
  const files = await step.pickFiles({ question, most: MOST_FILES_IN_JOB, isForChange: true });
  if (files.length === 0) return sayNotFound(step);
  const calls = [];
  const skipped: string[] = [];
  for (const [path, source] of await bodiesOf(step, files)) {
    const piece = await writtenFrom(step, path, source, TASKS.rewrite[step.turn.language]);
    if (isFit(step, piece, source)) calls.push(editCall(path, source, piece.text));
    else skipped.push(path);
  }
  return finishJob(step, calls, skipped);
}

export async function composeMore(step: Step): Promise<StepEnd> {
  if (broughtBy(step).length > 0) return 'chat';
  await askIfOnlyOpinion(step);
  const [file] = await step.pickFiles({ question: 'Which files are to be changed?', isForChange: true });
  if (!file) return sayNotFound(step);
  const { path } = file;
  const body = await bodyOf(step, path);
  const ending = body.slice(-ENDING_CHARACTERS).trim();
  const piece = await written(step, [`File ${path}:\n${ending}`], TASKS.continue[step.turn.language]);
  const text = piece.text.startsWith(ending) ? piece.text.slice(ending.length).trimStart() : piece.text;
  if (isFit(step, { ...piece, text }))
    await step.turn.call([
      { name: 'write', arguments: { path, content: `${body.endsWith('\n') ? '' : '\n'}\n${text}`, append: true } },
    ]);
  return 'done';
}

export async function saveLastAnswer(step: Step): Promise<StepEnd> {
  const { last } = step.facts;
  const answer = last && answerOf(last.turn);
  if (!answer) return 'loop';
  const path = await pathForNew({ ...step, request: `${last.request}\n${step.request}` }, takenPaths(step));
  await step.turn.call([{ name: 'write', arguments: { path, content: `${answer}\n` } }]);
  return 'done';
}
