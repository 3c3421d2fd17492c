import { extname } from 'node:path';
import { type Note, verbatim } from '../../protocol/index.ts';
import { keyTerms } from '../../text/passages.ts';
import type { Job } from '../guards/job.ts';
import { kindsNamedIn } from './tidying.ts';
import { look, pathsMatching } from './workspace.ts';

/** The kinds of note that hold what a message asks about. */
const MATERIAL = ['file', 'found', 'attachment', 'sums', 'excerpts', 'findings', 'transcript', 'skill'];
const BEST_MATCH = { zh: '最符合的是：', en: 'The best match:' };
const MOST_READ_AHEAD = 3;
const MOST_TERMS = 12;
const MOST_FOUND = 8;
const MOST_LISTED = 60;
const OF_SEARCHING =
  /\b(?:find|search\w*|look\w*|locate|mention\w*|contains?|talks?|says?|files?|folders?|notes?|documents?|docs?|workspace|wr[io]te|written|down|saved?|kept|put|somewhere|anywhere|remember|forg[eo]t|need|know|one|any|all|some|word|name|called|pls)\b|文件夹?|笔记|文档|工作区|提到过?|包含|含有|来着|帮|找|搜索?|记[得过]?|写[过着]?|篇|份/gi;
const OWN_AFFAIRS = /\b(?:my|our|did (?:i|we)|i (?:wrote|noted|saved|put))\b|我(?:的|们|记|写|哪)/i;
const ASKS_WHICH_FILE =
  /\b(?:which|what) (?:\w+ ){0,3}(?:file|note|document|doc|folder)s?\b|\bany of\b|\bthe (?:file|note|document) (?:that|with|about|on|where)\b(?!.*\b(?:what|when|who|how|tell)\b)|哪[个篇份些]一?(?:文件|笔记|文档|里)/i;
const ASKS_FOR_LIST =
  /\b(?:list|show|what|which|how many)\b.*\b(?:i have|have i|my|here|are there|folder)\b|有哪些|有几|有多少|列出/i;
const ASKS_PLACE = /\b(?:where|which folder|what folder|find|locate)\b|在哪|哪个文件夹|找/i;

export function hasMaterial({ turn }: Job): boolean {
  return turn.notes.some(({ kind }) => MATERIAL.includes(kind));
}

async function addNote({ turn }: Job, note: Note): Promise<void> {
  if ((await turn.model()).countTokens(note.text) <= (await turn.room())) turn.notes.push(note);
}

async function noteFile(job: Job, path: string): Promise<void> {
  const source = await job.guard?.resolve(path, 'read').catch(() => undefined);
  if (job.turn.notes.some((note) => note.source === source && note.kind !== 'sums')) return;
  const text = await look(job, 'read', { path });
  if (text)
    await addNote(job, { kind: 'file', label: verbatim(path), text: `The file ${path} says:\n${text}`, source });
}

function noteFound(job: Job, lines: string[]): Promise<void> {
  const label = { zh: '在工作区里找到的', en: 'Found in the workspace' };
  return addNote(job, { kind: 'found', label, text: lines.join('\n') });
}

/** Reads the files that the request is about. */
export async function readAhead(job: Job): Promise<void> {
  const { action, subject, files, targets } = job.request;
  if (action && action !== 'write' && action !== 'edit' && action !== 'append') return;
  const named = files.filter((file) => file.exists && !targets.some(({ start }) => start === file.start));
  const paths = named.length === 0 && action && subject ? [subject] : named.map(({ name }) => name);
  const places = paths.filter((path) => path.includes('/') && !job.said.includes(path));
  if (!action && places.length > 0 && ASKS_PLACE.test(job.said))
    await noteFound(
      job,
      places.map((path) => `The file's full path is ${path}`),
    );
  for (const path of paths.slice(0, MOST_READ_AHEAD)) await noteFile(job, path);
}

/** Lists the files of the kinds or the folder asked about, wherever they lie. */
export async function listAhead(job: Job, folder: string | undefined): Promise<void> {
  const { request, said } = job;
  if (request.files.length > 0 || (request.action ? request.action !== 'list' : !ASKS_FOR_LIST.test(said))) return;
  const inFolder = (await pathsMatching(job, '*')).filter((path) => !folder || path.startsWith(`${folder}/`));
  const files = inFolder.filter((path) => !path.endsWith('/'));
  const kindOf = (path: string) => extname(path).slice(1);
  const kinds = kindsNamedIn(said, files.map(kindOf));
  const listed = files.filter((path) => kinds.length === 0 || kinds.includes(kindOf(path)));
  if (listed.length === 0 || files.length > MOST_LISTED || !(kinds.length > 0 || folder || request.action)) return;
  request.action = undefined;
  await noteFound(job, [`The user has ${listed.length} such files:`, ...listed]);
}

/**
 * Searches for a question's own words, where it is about the user's files or affairs and names no file. The files that
 * hold most of the words become its material. Where it only asks which file, code has the answer, and gives it.
 */
export async function searchAhead(job: Job): Promise<string | undefined> {
  const { request, said, turn } = job;
  const isSearch = request.action === 'search' || (!request.action && request.isAboutFiles && !request.mayChange);
  const isRemembered = turn.notes.some(({ kind }) => kind === 'memory');
  const isPersonal = !request.action && request.asksToBeTold && OWN_AFFAIRS.test(said) && !isRemembered;
  const terms = keyTerms(said.replace(OF_SEARCHING, ' ')).filter((term) => term.length > 1);
  if (!(isSearch || isPersonal) || hasMaterial(job) || request.files.length > 0) return undefined;
  if (terms.length === 0 || terms.length > MOST_TERMS) return undefined;

  const pattern = terms.map((term) => (/^[a-z0-9]/.test(term) ? `\\b${term}` : term)).join('|');
  const hits = new Map<string, string[]>();
  for (const [, path = '', line = ''] of ((await look(job, 'grep', { pattern })) ?? '').matchAll(/^(.+?):\d+: (.*)$/gm))
    hits.set(path, [...(hits.get(path) ?? []), line]);
  for (const path of await pathsMatching(job, '*')) if (!path.endsWith('/') && !hits.has(path)) hits.set(path, []);
  const held = (text: string) => terms.filter((term) => text.toLowerCase().includes(term)).length;
  const ranked = [...hits].map(([path, lines]) => ({ path, lines, score: held([path, ...lines].join('\n')) }));
  const top = Math.max(0, ...ranked.map(({ score }) => score));
  if (top < (isSearch ? 1 : Math.min(2, terms.length))) return undefined;

  const best = ranked.filter(({ score }) => score === top);
  if (request.action === 'search') request.action = undefined;
  const found = best.slice(0, MOST_FOUND).map(({ path, lines }) => {
    const [line] = lines.toSorted((a, b) => held(b) - held(a));
    return line ? `\`${path}\`: ${line}` : `\`${path}\``;
  });
  const asksWhichFile = ASKS_WHICH_FILE.test(said);
  if (!asksWhichFile && best.length <= MOST_READ_AHEAD) for (const { path } of best) await noteFile(job, path);
  if (!hasMaterial(job) || ASKS_PLACE.test(said))
    await noteFound(
      job,
      found.map((line) => `Found in ${line}`),
    );
  const list = [...found, ...(best.length > found.length ? ['…'] : [])].map((line) => `- ${line}`).join('\n');
  return asksWhichFile ? `${BEST_MATCH[turn.language]}\n\n${list}` : undefined;
}
