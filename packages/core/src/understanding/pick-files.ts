/**
 * Which files a request means. Where its words point at one file and no other, that is the one. Otherwise the model is
 * shown the best matches, each with a line of its text, and chooses among their names, so it cannot invent one.
 */
import { basename, parse } from 'node:path/posix';
import { clip } from '../base/text/clip.ts';
import { foldText } from '../base/text/fold.ts';
import { clausesIn, holdsTerm, keyTerms, overlap, sentencesOf } from '../base/text/passages.ts';
import { namesMissingOfSeries, serialFit } from '../base/text/serials.ts';
import type { FileFact, FileQuestion, Step } from '../contracts/step.ts';
import { Doubt } from './doubt.ts';
import type { Workspace } from './facts.ts';
import {
  betterTwinOf,
  inOrderOfShowing,
  isCopyOf,
  isInNamedFolder,
  likeness,
  mayGoWith,
  namesakeMeant,
  namesakesPassedOver,
  termsInName,
  withoutOutsider,
} from './like-names.ts';
import prompt from './pick-files.json' with { type: 'json' };
import { likeliest } from './questions.ts';
import { shortened } from './reading.ts';
import { isSparedLater } from './spared.ts';

const PAGE = 7;
const NONE = 'none';
/** A score that chance does not give: a word of the name, or several of the text. */
const CLEAR_SCORE = 3;
const SECOND_SCORE = 2;
const LEAST_CHANCE_OF_NONE = 0.3;
const CLEAR_LEAD = 2.5;
const SURE = 0.55;
const SURE_OF_TWIN = 0.99;
const SURE_OF_NONE = 0.75;
const CERTAIN_OF_NONE = 0.95;
const WORTH_OFFERING = 0.1;
const MAY_BE_LAST_FILE = 0.2;
/** One shared word is 1. */
const LEAST_WORDS = { toChange: 1.5, otherwise: 0.5 };
const FEWEST_TELLING_TERMS = 2;
const MOST_OFFERED = 3;
const FEWEST_SHOWN_IN_DOUBT = 4;

/** The sentence that shares most with the request, after the file's first words. */
function excerptOf(text: string, request: string, length: number): string {
  const terms = keyTerms(request);
  const characters = [...new Set(terms.join('').match(/\p{sc=Han}/gu))];
  const sentences = sentencesOf(text.trim()).map((sentence) => sentence.trim());
  const held = sentences.map(
    (sentence) => [...terms, ...characters].filter((term) => holdsTerm(foldText(sentence), term)).length,
  );
  const best = held.indexOf(held.reduce((most, count) => Math.max(most, count), 0));
  const width = /\p{sc=Han}/u.test(text.slice(0, 200)) ? length : length * 3;
  const parts = best > 1 ? [clip(sentences[0] ?? '', width / 3), ...sentences.slice(best)] : sentences;
  return clip(parts.slice(0, 8).join(' '), width);
}

function clearMatch([first, second]: FileFact[], lastFiles: string[], isForChange = false): FileFact | undefined {
  if (!first || first.score < CLEAR_SCORE || first.score < (second?.score ?? 0) * CLEAR_LEAD) return undefined;
  // The message may hold a second change, for a file that it only describes.
  if (isForChange && (second?.score ?? 0) >= SECOND_SCORE && second?.named === 0) return undefined;
  // Nearness in meaning alone does not decide between two files that have the same words of the request.
  if (first.named === 0 && first.words > 0 && first.words <= (second?.words ?? 0) && !lastFiles.includes(first.path))
    return undefined;
  // One word of a name is little, beside another file that has some in its text.
  if (!isForChange && first.named < 0.5 && (second?.score ?? 0) >= 1 && !lastFiles.includes(first.path))
    return undefined;
  return first.named > 0 || lastFiles.includes(first.path) || (lastFiles.length === 0 && !isForChange)
    ? first
    : undefined;
}

function termsIn(text: string, request: string): number {
  const folded = foldText(text);
  return keyTerms(request).filter((term) => term.length > 1 && holdsTerm(folded, term)).length;
}

/** A word of its name may be chance, as "birthday" is to birthdays.txt, where the request has none of its text. */
async function isKnownByNameAlone({ path }: FileFact, step: Step, workspace: Workspace): Promise<boolean> {
  if (foldText(step.request).includes(foldText(basename(path))) || step.facts.last?.files.includes(path)) return false;
  return termsIn(await workspace.textOf(path), step.request) === 0;
}

/** Asked for a file that is not there, the model takes one on a like subject, or any list. An amount fits a ledger unnamed. */
async function isUnsupported(file: FileFact, step: Step, workspace: Workspace, asked: FileQuestion): Promise<boolean> {
  if (file.named > 0 || step.facts.last?.files.includes(file.path)) return false;
  if (!asked.isImplied) return file.words < (asked.isForText ? LEAST_WORDS.toChange : LEAST_WORDS.otherwise);
  const lines = (await workspace.textOf(file.path)).split('\n').filter(Boolean);
  const isLedger = lines.filter((line) => /\d/.test(line)).length > lines.length / 2;
  return file.words < LEAST_WORDS.otherwise && !(isLedger && /\d/.test(step.request));
}

/** Beside a clear match, a file that has little in common with it or with the request is not worth the model's time. */
function worthShowing(ranked: FileFact[], least: number, isForSeveral: boolean): FileFact[] {
  const [best] = ranked;
  if (!best || best.score < CLEAR_SCORE) return ranked;
  return ranked.filter(
    (file, at) =>
      at < least ||
      file.score >= best.score / 5 ||
      (at < PAGE && file.words > 0 && file.words >= Math.min(0.5, best.words)) ||
      likeness(file, best, isForSeveral) >= 0.3,
  );
}

/** The model lists names one at a time, and after each says whether another follows. */
async function pickFromPage(step: Step, workspace: Workspace, page: FileFact[], asked: FileQuestion) {
  const { most = 1, least = 1 } = asked;
  const lastFiles = step.facts.last?.files ?? [];
  const lines = page.map(async ({ path }) => {
    const excerpt = excerptOf(await workspace.textOf(path), step.request, page.length > 4 ? 24 : 44);
    return `${path}${lastFiles.includes(path) ? ' (just used)' : ''}: ${excerpt}`;
  });
  const question = [...(await Promise.all(lines)), `Request: ${shortened(step.request)}`, asked.question].join('\n');
  const best = Math.max(...page.map(({ words, score }) => (words + score) / 2));
  const weights = await step.choose(prompt, question, [...page.map(({ path }) => path), NONE]);
  const isOfNamedFolder = least > 1 && page.filter((file) => isInNamedFolder(file, step.request)).length >= least;
  // Shared words are evidence too: they count for a file, and against there being none.
  const priors = [
    ...page.map(({ path, score }) => (asked.isForChange && !lastFiles.includes(path) ? 0.3 : 1) + score),
    isOfNamedFolder ? 0 : ((asked.isImplied && best > 0) || lastFiles.length > 0 ? 0.15 : 1) / (1 + best * best),
  ];
  const { item: chosen, probability, shares } = likeliest([...page, undefined], weights, priors);
  const first = chosen && least === 1 ? namesakeMeant(chosen, page, step.request) : chosen;
  const offered = page.filter(({ score }, index) => (shares[index] ?? 0) >= WORTH_OFFERING && (first || score > 0));
  // A model that is in doubt may have passed over the right file.
  const mayFit = [...new Set([...offered, ...page.filter(({ score }) => score > 0)])];
  const doubt = new Doubt(
    mayFit.slice(0, Math.max(MOST_OFFERED, offered.length)).map(({ path }) => ({ label: step.label, path })),
  );
  if (!first && asked.isForChange && offered.length > 0 && probability < SURE_OF_NONE) throw doubt;
  // A message that matches no file may still go on from the last one.
  const [lastFile, secondLast] = page.filter(({ path }) => lastFiles.includes(path));
  if (!first && asked.isForChange && lastFile && !secondLast && step.facts.likely.length === 0)
    throw new Doubt([{ label: step.label, path: lastFile.path }]);
  if (!first) return [];
  // "No, the hotel has one" gives a word of another file's name only as its reason.
  const mayGoOn = lastFile && lastFile !== first && (weights[page.indexOf(lastFile)] ?? 0) >= MAY_BE_LAST_FILE;
  if (asked.isForText && mayGoOn && first.named < 1 && step.probabilityOf('correct') >= WORTH_OFFERING)
    throw new Doubt([
      { label: 'correct', path: lastFile.path },
      { label: step.label, path: first.path },
    ]);
  const fit = serialFit(first.path, step.request);
  const twin = page.find((file) => serialFit(file.path, step.request) === 'same' && likeness(file, first) >= 0.5);
  if (twin && (asked.isImplied || asked.isForText) && fit === 'other') return [twin];
  const paths = step.facts.files.map(({ path }) => path);
  // A new name may be the next of the series.
  const isSaidTwice = (term: string) => foldText(step.request).split(term).length > 2;
  const givesName =
    step.label === 'rename' ||
    (step.label === 'copy' && (fit !== 'other' || termsInName(first, step.request).some(isSaidTwice)));
  const mustBeThere = asked.isForText || asked.isForReading || (asked.isForChange && !givesName);
  if (mustBeThere && namesMissingOfSeries(first.path, paths, step.request)) return [];
  // August's report shares most of its words with a request for September's.
  const mayHoldIt = async () =>
    asked.isForChange || serialFit(await workspace.textOf(first.path), step.request) === 'same';
  if (fit === 'other' && least === 1 && ((weights.at(-1) ?? 0) >= 0.5 || !(await mayHoldIt()))) return [];
  // Words that a text shares by chance must not outweigh the model's sense that the file is not there.
  const isUnnamed = first.named === 0 && !lastFiles.includes(first.path) && !asked.isImplied;
  if (asked.isForChange && isUnnamed && (weights.at(-1) ?? 0) >= LEAST_CHANCE_OF_NONE) throw doubt;

  // A total of the wrong table looks like an answer. So the user decides where only a stray word outweighed the model's choice.
  const own = likeliest([...page, undefined], weights).item;
  const isTorn =
    own && own !== first && isUnnamed && parse(own.path).ext === parse(first.path).ext && probability < SURE_OF_NONE;
  if (asked.isForFigure && isTorn) throw new Doubt([own, first].map(({ path }) => ({ label: step.label, path })));

  if (asked.mayBeAbsent && isUnnamed && (weights.at(-1) ?? 0) >= SURE_OF_NONE) return [];

  // "My pharmacology notes" has only the word that all the notes have in their names.
  const isShared = (term: string) =>
    page.some((file) => file !== first && termsInName(file, step.request).includes(term));
  const isOneOfKind = first.named < 0.5 && termsInName(first, step.request).some(isShared);
  const isAbsent = !asked.isForChange && least === 1 && isOneOfKind && (weights.at(-1) ?? 0) >= CERTAIN_OF_NONE;
  if (isAbsent && (await isKnownByNameAlone(first, step, workspace))) return [];

  // The model saw no file for a bare entry, and several are like it.
  const { likely } = step.facts;
  if (asked.isImplied && (weights.at(-1) ?? 0) >= SURE && likely.length > 1 && likely.every(({ named }) => named < 0.5))
    throw new Doubt(likely.map(({ path }) => ({ label: step.label, path })));

  const picked = [first];
  const texts = await Promise.all(page.map(async ({ path }) => `${path}\n${await workspace.textOf(path)}`));
  // Beside a file that is named, one that is not needs a part of the request that is about it alone.
  const hasOwnClause = (file: FileFact) =>
    clausesIn(step.request).some((clause) => {
      const [own = 0, firsts = 0] = [file, first].map((one) => overlap(clause, texts[page.indexOf(one)] ?? ''));
      return own > firsts;
    });
  const termsOf = (file: FileFact) => termsIn(texts[page.indexOf(file)] ?? '', step.request);
  const isSpared = (file: FileFact) =>
    asked.isForText &&
    (first.named > 0 ||
      (!asked.isImplied && termsOf(first) > termsOf(file) && termsOf(file) >= FEWEST_TELLING_TERMS)) &&
    file.named === 0 &&
    !hasOwnClause(file) &&
    !isInNamedFolder(file, step.request);
  const mayCompare = least > 1 || step.probabilityOf('compare') >= WORTH_OFFERING;
  const others = mayCompare || asked.isForChange ? [] : namesakesPassedOver(first, page, step.request);
  const peers = page.filter(
    (file) =>
      file === first ||
      (mayGoWith(file, first, step.request, asked.isForChange) && !isSpared(file) && !others.includes(file)),
  );
  while (picked.length < Math.min(most, peers.length)) {
    const said = picked.map(({ path }) => path).join(', ');
    // Asked for a list, the model goes on to a file that shares nothing with the request or with the others.
    const isStray = (file: FileFact) =>
      least > 1 &&
      picked.length >= least &&
      file.named === 0 &&
      termsIn(`${parse(file.path).name}\n${texts[page.indexOf(file)]?.slice(file.path.length)}`, step.request) === 0 &&
      picked.every(
        (one) => one.words > file.words && (file.words === 0 || one.named > 0) && likeness(file, one, true) < 0.3,
      );
    const rest = peers.filter((file) => !picked.includes(file) && !isStray(file));
    if (rest.length === 0) break;
    const kinship = rest.map(
      (file) =>
        0.05 + Math.max(likeness(file, first, least > 1) ** 2, Math.min(1, file.score / (first.score || 1)) ** 2),
    );
    const [more = 0, end = 0] = picked.length < least ? [1] : await step.choose(prompt, question, [',', ';'], said);
    const floor = asked.isForReading && picked.length === 1 && first.score < 2 * CLEAR_SCORE ? 0.5 : 0;
    if (more * Math.min(1, Math.max(floor, Math.max(...kinship) * 2)) <= end) break;
    const next = await step.choose(
      prompt,
      question,
      rest.map(({ path }) => path),
      `${said},`,
    );
    const evidence = rest.map(({ score }, at) => (kinship[at] ?? 0) * (0.3 + score));
    picked.push(likeliest(rest, next, evidence).item);
  }
  // They stay among the choices until now, since a model that is denied the file it wanted takes any other.
  const isOfOtherYear = ({ path }: FileFact) => serialFit(path, step.request) === 'other';
  const hasSame = picked.some(({ path }) => serialFit(path, step.request) === 'same');
  if (asked.isForChange && hasSame && picked.some(isOfOtherYear)) return picked.filter((file) => !isOfOtherYear(file));
  // Where the one of a series that is meant is missing, the model lists all the others.
  if (asked.isForText && picked.length > 1 && picked.every(isOfOtherYear)) throw doubt;
  // The model may start with a like file, and go on to the one that every part of the request fits better.
  const [, second, third] = picked;
  const isPassedOver =
    second &&
    !third &&
    termsOf(second) - termsOf(first) >= FEWEST_TELLING_TERMS &&
    first.named <= second.named &&
    first.named < 1;
  const fitsBetter = (clause: string) =>
    second && overlap(clause, texts[page.indexOf(second)] ?? '') > overlap(clause, texts[page.indexOf(first)] ?? '');
  if (asked.isForText && isPassedOver && clausesIn(step.request).every(fitsBetter)) return [second];
  // Beside the files of a folder that the request names, one elsewhere needs more than a word of its name.
  const isInFolder = (file: FileFact) => isInNamedFolder(file, step.request);
  if (asked.isForText && picked.filter(isInFolder).length > 1)
    return withoutOutsider(picked.filter((file) => isInFolder(file) || file.named === 1));
  if (asked.isForText && picked.length > 2) return withoutOutsider(picked);
  if (!asked.isForChange || picked.length > 1) return picked;
  const better = step.label === 'rename' && betterTwinOf(first, page, step.request);
  if (better) throw new Doubt([better, first].map(({ path }) => ({ label: step.label, path })));
  // Where nothing in the request tells two files apart, the one that is meant may be a third that is not there.
  const twins = page.filter(
    (file) =>
      (file.words === first.words && Math.abs(file.score - first.score) < 1) ||
      (isCopyOf(file, first, step.request) && termsOf(file) >= termsOf(first)),
  );
  const isCopied = twins.some((file) => isCopyOf(file, first, step.request));
  const isOneOfTwins =
    twins.length > 1 && first.named > 0 && (first.named < 1 || isCopied) && !lastFiles.includes(first.path);
  if (isOneOfTwins && probability < SURE_OF_TWIN)
    throw new Doubt(twins.map(({ path }) => ({ label: step.label, path })));
  if (probability < SURE || (step.facts.files.length > 1 && (await isUnsupported(first, step, workspace, asked))))
    throw doubt;
  // Of two unnamed texts that have the same words of the request, the model is sure of either.
  const alike = page.filter(
    ({ named, words }) => named === 0 && words >= LEAST_WORDS.otherwise && words === first.words,
  );
  // A backup that this message has just made is always alike.
  const isFirstStep = step.turn.chat.turn(step.turn.id).changes.length === 0;
  if (asked.isForText && isFirstStep && alike.length > 1 && alike.includes(first) && !lastFiles.includes(first.path))
    throw new Doubt(alike.map(({ path }) => ({ label: step.label, path })));
  const spoken = page.filter(
    (file, at) => file !== first && termsIn(texts[at] ?? '', step.request) >= FEWEST_TELLING_TERMS,
  );
  if (
    asked.isForText &&
    (!asked.isImplied || first.named < 1) &&
    spoken.length > 0 &&
    (await isKnownByNameAlone(first, step, workspace))
  )
    throw new Doubt([...spoken, first].map(({ path }) => ({ label: step.label, path })));
  // Shared words alone have decided, and the model found another file as likely.
  const weightOf = (file: FileFact) => weights[page.indexOf(file)] ?? 0;
  const rivals = page.filter((file) => weightOf(file) >= weightOf(first) * 0.8);
  const isWeak = first.named === 0 || (asked.isForText && (await isKnownByNameAlone(first, step, workspace)));
  if (rivals.length > 1 && isWeak && !lastFiles.includes(first.path))
    throw new Doubt(rivals.map(({ path }) => ({ label: step.label, path })));
  return picked;
}

/** A file that a later clause tells from its namesake, only to say that it stays, has more of the request's words than the one meant. */
async function sparedNamesake(step: Step): Promise<FileFact | undefined> {
  const [one, other] = step.facts.likely.filter(({ named }) => named > 0);
  if (!one || !other) return undefined;
  const own = termsInName(one, step.request).filter((term) => !termsInName(other, step.request).includes(term));
  const clauses = step.request.split(/[(（]/).flatMap(clausesIn);
  const speaksOfIt = (clause: string) => own.some((term) => holdsTerm(foldText(clause), term));
  return (await isSparedLater(step, speaksOfIt, clauses)) ? one : undefined;
}

export async function pickFiles(step: Step, workspace: Workspace, asked: FileQuestion): Promise<FileFact[]> {
  const { most = 1, least = 1, among = () => true } = asked;
  const lastFiles = step.facts.last?.files ?? [];
  const spared = asked.isForText ? await sparedNamesake(step) : undefined;
  const ranked = step.facts.files.filter((file) => among(file) && file !== spared);
  const recent = ranked.filter(({ path }) => lastFiles.includes(path));
  // Where no word points at a second file, the next by meaning is only a guess.
  let fewestShown = least > 1 && ranked[least - 1]?.words === 0 ? FEWEST_SHOWN_IN_DOUBT : least;
  if (least === 1 && !asked.alwaysAsk) {
    const clear = clearMatch(ranked, lastFiles, asked.isForChange);
    if (
      clear &&
      ranked.length > 1 &&
      asked.isForText &&
      !asked.isImplied &&
      (await isKnownByNameAlone(clear, step, workspace))
    )
      fewestShown = FEWEST_SHOWN_IN_DOUBT;
    else if (clear && serialFit(clear.path, step.request) !== 'other') return [clear];
    const isCorrection = step.probabilityOf('correct') >= (step.facts.likely.length === 0 ? WORTH_OFFERING : SURE);
    const namesAnother = step.facts.likely.some((file) => file.named > 0 && !recent.includes(file));
    if (recent.length === 1 && isCorrection && !namesAnother) return recent;
    // A message that goes on from the last one need not mention its file.
    if (recent.length === 1 && recent[0] === ranked[0] && (ranked[0]?.score ?? 0) > (ranked[1]?.score ?? 0))
      return recent;
  }
  if (ranked.length <= least && least > 1) return ranked;

  const candidates = [...new Set([...recent.slice(0, 2), ...worthShowing(ranked, fewestShown, least > 1)])];
  const picked: FileFact[] = [];
  for (let start = 0; start < candidates.length && picked.length < most; start += PAGE) {
    if (start > 0) step.turn.progress({ zh: '正在挑选文件', en: 'Picking the files' }, start, candidates.length);
    const page = await inOrderOfShowing(candidates.slice(start, start + PAGE), step.request, workspace);
    const later = { ...asked, most: most - picked.length, least: 1, isForChange: false };
    const found = await pickFromPage(step, workspace, page, start === 0 ? asked : later).catch((error) => {
      const offered = error instanceof Doubt ? error.options.map(({ path }) => path) : [];
      const files = page.filter(({ path }) => offered.includes(path));
      if (asked.inDoubt && files.length > 1) return asked.inDoubt(files);
      throw error;
    });
    picked.push(...found);
    // The best matches come first, so the files of a job end where a page has next to none of them.
    if (found.length < (start === 0 ? 2 : 1)) break;
  }
  return picked;
}
