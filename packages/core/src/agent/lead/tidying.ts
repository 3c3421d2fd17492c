import { readdirSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { Localized } from '../../protocol/index.ts';
import { keyTerms } from '../../text/passages.ts';
import type { Job } from '../guards/job.ts';
import type { OpenCall } from '../guards/openings.ts';
import { skillOf } from '../guidance.ts';

const MOST_MOVES = 12;
const BY_KIND =
  /\b(?:type|kind|extension)s?\b|\b(?:tidy|organi[sz]e|clean)(?: up)? (?:this|the|my) (?:folder|workspace|files)(?: up)?\W*$|类型|种类|后缀|整理(?:一下)?(?:这个)?(?:文件夹|工作区)(?:吧)?\P{L}*$/iu;
/** A condition that a whole kind of file cannot honour. */
const EXCEPTION =
  /\b(?:leave|except|but|not|keep|only if|older|newer|larger|by (?:date|name|year|month|size))\b|n['’]t|不|除了|别|保留|以外|之前|名字|日期/i;
const WORDS_OF_MOVING =
  /\b(?:move|put|sort|group|all|every|both|files?|folders?|new|called|named)\b|文件夹?|所有|全部/gi;

/** The same groups as the shipped `tidy-folder` skill, each with the words that users have for it. */
const GROUPS: { kinds: RegExp; folder: Localized; words: RegExp }[] = [
  { kinds: /^(?:pdf|docx?|pptx?|md|txt)$/i, folder: { zh: '文档', en: 'Documents' }, words: /\bdocuments\b|文档/i },
  { kinds: /^(?:xlsx?|csv)$/i, folder: { zh: '表格', en: 'Sheets' }, words: /sheets\b|表格/i },
  {
    kinds: /^(?:jpe?g|png|gif|webp|heic)$/i,
    folder: { zh: '图片', en: 'Pictures' },
    words: /\b(?:photo|picture|pic|image)s\b|图片|照片/i,
  },
  { kinds: /^(?:mp[34]|wav|m4a|mov)$/i, folder: { zh: '影音', en: 'Media' }, words: /\bmedia\b|影音/i },
  { kinds: /^(?:zip|rar|7z)$/i, folder: { zh: '压缩包', en: 'Archives' }, words: /\barchives\b|压缩包/i },
];

function groupOf(kind: string) {
  return GROUPS.find((group) => group.kinds.test(kind));
}

/** Those of some extensions that a message speaks of, by themselves or by their group. */
export function kindsNamedIn(text: string, kinds: string[]): string[] {
  const named = kinds.filter(
    (kind) => /^\w+$/.test(kind) && new RegExp(`(?<![a-z])${kind}s?(?![a-z])`, 'i').test(text),
  );
  return named.length > 0 ? named : kinds.filter((kind) => groupOf(kind)?.words.test(text));
}

/** Where code does not know the folder, the model says it. */
function move(path: string, folder: string | undefined): OpenCall {
  const known = { action: 'move', path };
  return folder
    ? { name: 'file', arguments: { ...known, target: `${folder}/` } }
    : { name: 'file', arguments: known, upTo: 'target' };
}

/** The moves that put files into folders: of the files named, else of the kinds named, else of every kind. */
export function plannedMoves({ turn, guard, said, request }: Job, folder: string | undefined): OpenCall[] {
  if (request.action === 'move' && folder && request.targets.length === 0) {
    const named = request.files.filter(({ exists }) => exists).map(({ name }) => name);
    return (named.length > 0 ? named : [request.subject ?? []].flat()).map((path) => move(path, folder));
  }
  if (request.action !== 'organise' || !guard || EXCEPTION.test(said)) return [];
  const entries = readdirSync(guard.workspace, { withFileTypes: true }).filter(({ name }) => !name.startsWith('.'));
  const files = entries
    .filter((entry) => entry.isFile() && guard.allows(join(guard.workspace, entry.name), 'delete'))
    .map(({ name }) => name);
  const kinds = [...new Set(files.map((name) => extname(name).slice(1)))].filter((kind) => /^\w+$/.test(kind));

  // The folder's name may be a word for the files as well, so only its last mention is the folder's.
  const at = folder ? said.toLowerCase().lastIndexOf(folder.toLowerCase()) : -1;
  const what = at < 0 ? said : said.slice(0, at) + said.slice(at + (folder?.length ?? 0));
  const hasOneFolder =
    (said.match(/folder|文件夹/gi) ?? []).length <= 2 && !/\b(?:in|into|to)\b.*\band\b.*\b(?:in|into|to)\b/i.test(said);
  const target = hasOneFolder ? folder : undefined;
  const named = kindsNamedIn(what, kinds);
  if (named.length > 0 && (folder || !BY_KIND.test(said)))
    return named.slice(0, MOST_MOVES).map((kind) => move(`*.${kind}`, target));
  if (target && !BY_KIND.test(said)) {
    const terms = keyTerms(what.replace(WORDS_OF_MOVING, ' ')).filter((term) => !/^\w{1,3}$/.test(term));
    const matching = files.filter((name) => terms.some((term) => name.toLowerCase().includes(term)));
    return matching.length > MOST_MOVES ? [] : matching.map((name) => move(name, target));
  }
  const isAboutSubfolder = entries.some((entry) => entry.isDirectory() && said.includes(entry.name));
  // A folder's note applies only where it lies, so a folder that has one is left to the model and to that note.
  if (!(BY_KIND.test(said) || skillOf(turn)) || isAboutSubfolder || files.includes('jian.md')) return [];
  return kinds.slice(0, MOST_MOVES).flatMap((kind) => {
    const group = groupOf(kind);
    return group ? [move(`*.${kind}`, group.folder[turn.language])] : [];
  });
}
