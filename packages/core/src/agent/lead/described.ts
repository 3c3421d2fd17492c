import { parse } from 'node:path';
import { foldName } from '../../text/fold.ts';
import { keyTerms } from '../../text/passages.ts';
import { lastSegment, type NamedFile } from '../guards/file-names.ts';

const KIND = '(?:file|document|doc|list|notes?|sheet|spreadsheet|script|pdf|csv|photo|picture)s?';
const ENGLISH_FOLDER = [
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
  return known(
    /(?:\b(?:into|to|in) |[到进])([\p{L}\p{N} _-]+?)(?: please|里面?|中|吧)?[.!?。！？]?\s*$/iu.exec(text)?.[1],
  );
}

/** A name that is not at the top of the workspace, and that just one file further down has. */
export function inSubfolder(file: NamedFile, paths: string[]): NamedFile {
  const [path, another] = paths.filter((one) => {
    const [own, phrase] = [foldName(lastSegment(one)), foldName(file.phrase)];
    return phrase.endsWith(own) && own.length >= foldName(file.name).length;
  });
  return file.exists || !path || another ? file : { ...file, name: path, exists: true, certain: true };
}

/** Where a message speaks of a file by the words of its name: "the guest list" for guests.txt. */
function mentionOf(path: string, text: string): (NamedFile & { score: number }) | undefined {
  const { name } = parse(path);
  const mention = (start: number, end: number, score: number) => {
    return { name: path, phrase: text.slice(start, end), start, end, exists: true, certain: true, score };
  };
  if (/\p{sc=Han}/u.test(name)) {
    const start = name.length > 1 ? text.indexOf(name) : -1;
    return start < 0 ? undefined : mention(start, start + name.length, name.length);
  }
  const terms = keyTerms(name).filter((term) => term.length > 2);
  if (terms.length === 0) return undefined;
  // Terms are letters and digits only, so they need no escaping.
  const word = `(?:${terms.map((term) => term.replace(/s$/, '')).join('|')})\\w{0,3}`;
  const phrases = text.matchAll(
    new RegExp(`(?<=\\b(?:the|my|our) )(?:\\w+ )??${word}(?: ${word})*( ${KIND})*\\b`, 'gi'),
  );
  return [...phrases].flatMap(({ 0: phrase, 1: kind, index }) => {
    const held = terms.filter((term) => phrase.toLowerCase().includes(term.replace(/s$/, ''))).length;
    return held === terms.length || kind ? [mention(index, index + phrase.length, held)] : [];
  })[0];
}

/** The one file that a message describes better than any other. */
export function describedFile(text: string, paths: string[]): NamedFile | undefined {
  const mentions = paths.flatMap((path) => (path.endsWith('/') ? [] : (mentionOf(path, text) ?? [])));
  const [best, next] = mentions.sort((a, b) => b.score - a.score);
  return best?.score === next?.score ? undefined : best;
}
