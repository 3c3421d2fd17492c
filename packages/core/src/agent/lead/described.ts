import { parse } from 'node:path';
import { foldName } from '../../text/fold.ts';
import { keyTerms } from '../../text/passages.ts';
import { lastSegment, type NamedFile } from '../guards/file-names.ts';

const KIND = '(?:file|document|doc|list|notes?|sheet|spreadsheet|script|pdf|csv|photo|picture)s?';
const ENGLISH_FOLDER = [
  /\b(?:make|create) an? (?:new )?(?!new\b)([\p{L}\p{N}_-]+) folder\b(?! (?:called|named))/iu,
  /\b(?:sub)?folder,? (?:called|named) ["“']?([^"”'.,!?\n]+?)["”']?(?=$|[.,!?\n]| (?:and|as|so|please|for)\b)/i,
  /\b(?:in|into|to|under|inside) (?:(?:a|an|the|my|our|new) )*["“']?((?:(?!\b(?:in|into|to|the|a|this|that|my|one|same|new|own|another)\b)[\p{L}\p{N}_/-]+ ?){1,3}?)["”']? (?:sub)?folder\b/iu,
  /\b(?:in|into|to|under) ([\p{L}\p{N}_-]+)\/(?![\p{L}\p{N}])/iu,
];
const CHINESE_FOLDER =
  /(?:[到进入在至]|名?叫做?|名为)\s*(?:一个|新建的|新的|名?叫做?|名为)*\s*[“「"]?(?!这|那|当前|一个)([\p{L}\p{N}_-]{1,20}?)[”」"]?\s*(?:的|这个)?(?:文件夹|目录)/u;

/** The folder that something is to go in, spelled as it is on disk if it is there. `paths` is the workspace's listing. */
export function folderIn(text: string, paths: string[]): string | undefined {
  const folders = paths.filter((path) => path.endsWith('/')).map((path) => path.slice(0, -1));
  const known = (name = '') =>
    folders.find((folder) => [folder, lastSegment(folder)].some((own) => foldName(own) === foldName(name)));
  const said = [...ENGLISH_FOLDER, CHINESE_FOLDER].map((pattern) => pattern.exec(text)?.[1]?.trim()).find(Boolean);
  if (said) return known(said) ?? said;
  const afterWordOfPlace = (folder: string) =>
    ['into ', 'to ', 'in ', 'under ', '到', '进'].some((word) => {
      const [, rest] = text.toLowerCase().split(word + lastSegment(folder).toLowerCase());
      return rest !== undefined && !/^(?:[a-z\d/]|\.\w)/.test(rest);
    });
  return folders.find(afterWordOfPlace);
}

/** A name that is not at the top of the workspace, and that just one file further down has. */
export function inSubfolder(file: NamedFile, paths: string[]): NamedFile {
  const [path, another] = paths.filter((one) => {
    const [own, phrase] = [foldName(lastSegment(one)), foldName(file.phrase)];
    return phrase.endsWith(own) && own.length >= foldName(file.name).length;
  });
  return file.exists || !path || another ? file : { ...file, name: path, exists: true, certain: true };
}

type Mention = NamedFile & { score: number };

function mentionAt(path: string, phrase: string, start: number, score: number): Mention {
  return { name: path, phrase, start, end: start + phrase.length, exists: true, certain: true, score };
}

/** A whole name less its extension, where that is no everyday word: "essay v2", 「家长会通知」. */
function wholeMention(path: string, text: string): Mention[] {
  const { name } = parse(path);
  const start = text.toLowerCase().indexOf(name.toLowerCase());
  const runsOn = /[a-z\d]/i.test((text[start - 1] ?? '') + (text[start + name.length] ?? ''));
  const isDistinct = /\p{sc=Han}.|.\p{sc=Han}/u.test(name) || (/[a-z].*[\d _-]\w*/i.test(name) && !runsOn);
  return start >= 0 && isDistinct ? [mentionAt(path, text.slice(start, start + name.length), start, name.length)] : [];
}

/** Words of a name after "the" or "my": "the guest list" for guests.txt. */
function looseMention(path: string, text: string): Mention[] {
  const terms = keyTerms(parse(path).name)
    .filter((term) => /^[a-z]\w+$/.test(term))
    .map((term) => term.replace(/(?<=...)s$/, ''));
  if (terms.length === 0) return [];
  // Terms are letters and digits only, so they need no escaping.
  const word = `(?:${terms.map((term) => (term.length > 3 ? `${term}\\w{0,3}` : `${term}s?`)).join('|')})`;
  const adjectives = '(?:(?!(?:of|in|on|to|for|and|is|at)\\b)\\w+ ){0,2}?';
  const phrases = new RegExp(`(?<=\\b(?:the|my|our) )${adjectives}${word}(?: ${word})*( ${KIND})*\\b(?! folder)`, 'gi');
  return [...text.matchAll(phrases)]
    .flatMap(({ 0: phrase, 1: kind, index }) => {
      const held = terms.filter((term) => phrase.toLowerCase().includes(term)).length;
      return held >= Math.min(2, terms.length) || kind ? [mentionAt(path, phrase, index, held)] : [];
    })
    .slice(0, 1);
}

export function overlaps(one: NamedFile, other: NamedFile): boolean {
  return one.start < other.end && other.start < one.end;
}

/** The files that a message speaks of without their extensions. Where two fit the same words equally, neither counts. */
export function describedFiles(text: string, paths: string[]): NamedFile[] {
  const files = paths.filter((path) => !path.endsWith('/'));
  const whole = files.flatMap((path) => wholeMention(path, text));
  const mentions = whole.length > 0 ? whole : files.flatMap((path) => looseMention(path, text));
  const isRival = (one: Mention, other: Mention) => other !== one && (whole.length === 0 || overlaps(one, other));
  return mentions.filter((one) => !mentions.some((other) => isRival(one, other) && other.score >= one.score));
}
