/**
 * Which files a request means. Where its words point at one file and no other, that is the one. Otherwise the model is
 * shown the best matches, each with a line of its text, and chooses among their names, so it cannot invent one.
 */
import { clip } from '../base/text/clip.ts';
import { foldText } from '../base/text/fold.ts';
import { keyTerms, sentencesOf } from '../base/text/passages.ts';
import type { FileFact, FileQuestion, Step } from '../contracts/step.ts';
import { Doubt } from './doubt.ts';
import { holdsTerm, type Workspace } from './facts.ts';
import prompt from './pick-files.json' with { type: 'json' };
import { likeliest } from './questions.ts';
import { shortened } from './reading.ts';

const PAGE = 7;
const NONE = 'none';
/** A score that chance does not give: a word of the name, or several of the text. */
const CLEAR_SCORE = 3;
const CLEAR_LEAD = 2.5;
const SURE = 0.55;
const WORTH_OFFERING = 0.1;

/** The sentence that shares most with the request, after the file's first words. */
export function excerptOf(text: string, request: string, characters: number): string {
  const terms = keyTerms(request);
  const sentences = sentencesOf(text.trim()).map((sentence) => sentence.trim());
  const held = sentences.map((sentence) => terms.filter((term) => holdsTerm(foldText(sentence), term)).length);
  const best = held.indexOf(held.reduce((most, count) => Math.max(most, count), 0));
  const width = /\p{sc=Han}/u.test(text.slice(0, 200)) ? characters : characters * 3;
  const parts = best > 1 ? [clip(sentences[0] ?? '', width / 3), ...sentences.slice(best)] : sentences;
  return clip(parts.slice(0, 8).join(' '), width);
}

function clearMatch([first, second]: FileFact[], lastFiles: string[]): FileFact | undefined {
  if (!first || first.score < CLEAR_SCORE || first.score < (second?.score ?? 0) * CLEAR_LEAD) return undefined;
  return first.named > 0 || lastFiles.length === 0 || lastFiles.includes(first.path) ? first : undefined;
}

/** The model lists names one at a time, and after each says whether another follows. */
async function pickFromPage(step: Step, workspace: Workspace, page: FileFact[], asked: FileQuestion) {
  const { most = 1, least = 1 } = asked;
  const lastFiles = step.facts.last?.files ?? [];
  const lines = page.map(async ({ path }) => {
    const excerpt = excerptOf(await workspace.textOf(path), step.request, page.length > 4 ? 20 : 30);
    return `${path}${lastFiles.includes(path) ? ' (just used)' : ''}: ${excerpt}`;
  });
  const question = [...(await Promise.all(lines)), `Request: ${shortened(step.request)}`, asked.question].join('\n');
  const best = Math.max(...page.map(({ score }) => score));
  const weights = await step.choose(prompt, question, [...page.map(({ path }) => path), NONE]);
  // Shared words are evidence too: they count for a file, and against there being none.
  const priors = [...page.map(({ score }) => 1 + score), 1 / (1 + best * best)];
  const weighed = weights.map((weight, index) => weight * (priors[index] ?? 1));
  const { item: first, probability } = likeliest([...page, undefined], weighed);
  if (!first) return [];

  const picked = [first];
  while (picked.length < Math.min(most, page.length)) {
    const said = picked.map(({ path }) => path).join(', ');
    const [more = 0] = picked.length < least ? [1] : await step.choose(prompt, question, [',', ';'], said);
    if (more < 0.5) break;
    const rest = page.filter((file) => !picked.includes(file));
    const names = rest.map(({ path }) => ` ${path}`);
    picked.push(likeliest(rest, await step.choose(prompt, question, names, `${said},`)).item);
  }
  if (!asked.isForChange || picked.length > 1 || probability >= SURE) return picked;
  const total = weighed.reduce((sum, weight) => sum + weight, 0);
  const offered = page.filter((_file, index) => (weighed[index] ?? 0) / total >= WORTH_OFFERING);
  throw new Doubt(offered.map(({ path }) => ({ label: step.label, path })));
}

export async function pickFiles(step: Step, workspace: Workspace, asked: FileQuestion): Promise<FileFact[]> {
  const { most = 1, least = 1, among = () => true } = asked;
  const lastFiles = step.facts.last?.files ?? [];
  const ranked = step.facts.files.filter(among);
  const recent = ranked.filter(({ path }) => lastFiles.includes(path));
  if (least === 1 && !asked.alwaysAsk) {
    const clear = clearMatch(ranked, lastFiles);
    if (clear) return [clear];
    // A message that goes on from the last one need not mention its file.
    if (recent.length === 1 && recent[0] === ranked[0] && (ranked[0]?.score ?? 0) > (ranked[1]?.score ?? 0))
      return recent;
  }
  if (ranked.length <= least && least > 1) return ranked;

  const candidates = [...new Set([...recent.slice(0, 2), ...ranked])];
  const picked: FileFact[] = [];
  for (let start = 0; start < candidates.length && picked.length < most; start += PAGE) {
    if (start > 0) step.turn.progress({ zh: '正在挑选文件', en: 'Picking the files' }, start, candidates.length);
    const page = candidates.slice(start, start + PAGE);
    const later = { ...asked, most: most - picked.length, least: 1, isForChange: false };
    const found = await pickFromPage(step, workspace, page, start === 0 ? asked : later);
    picked.push(...found);
    // The best matches come first, so the files of a job end where a page has next to none of them.
    if (found.length < (start === 0 ? 2 : 1)) break;
  }
  return picked;
}
