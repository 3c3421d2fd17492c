import { readdirSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { Language, Localized } from '../../protocol/index.ts';
import { keyTerms } from '../../text/passages.ts';
import type { Job } from '../guards/job.ts';
import type { OpenCall } from '../guards/openings.ts';
import { ordersIn, sentenceOf } from '../guards/orders.ts';
import { skillOf } from '../guidance.ts';

const MOST_MOVES = 12;
const BY_KIND =
  /\b(?:type|kind|extension)s?\b|\b(?:tidy|organi[sz]e|clean)(?: up)? (?:this|the|my) (?:folder|workspace|files)(?: up)?\W*$|类型|种类|后缀|整理(?:一下)?(?:这个)?(?:文件夹|工作区)(?:吧)?\P{L}*$/iu;
/** A condition that a whole kind of file cannot honour. */
const EXCEPTION =
  /\b(?:leave|except|but|not|keep|only if|older|newer|larger|by (?:date|name|year|month|size))\b|n['’]t|不|除了|别|保留|以外|之前|名字|日期/i;
const MOVES = /\b(?:move|put|sort|group|gather)\b|[移放挪]/i;
const DESTINATION = /\b(?:in|into|to)\b|[移放挪]动?[到进]/i;
const TWO_PLACES = /\b(?:in|into|to)\b.*\band\b.*\b(?:in|into|to) (?!it\b)/i;
const WORDS_OF_MOVING = /\b(?:move|put|sort|group|gather|all|every|both|files?)\b|文件|所有|全部|帮|请/gi;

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

function kindsOf(files: string[]): string[] {
  return [...new Set(files.map((name) => extname(name).slice(1)))].filter((kind) => /^\w+$/.test(kind));
}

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

/** The moves of the files that an order describes: by their kind, by words of their names, or by both. */
function movesOfDescribed(order: string, files: string[], folder: string | undefined): OpenCall[] {
  const [what = ''] = order.split(DESTINATION);
  const kinds = kindsNamedIn(what, kindsOf(files));
  const rest = GROUPS.reduce((left, { words }) => left.replace(new RegExp(`\\w*(?:${words.source})`, 'gi'), ' '), what);
  const terms = keyTerms(rest.replace(WORDS_OF_MOVING, ' ')).filter((term) => kindsNamedIn(term, kinds).length === 0);
  if (terms.length === 0) return kinds.map((kind) => move(`*.${kind}`, folder));
  return files
    .filter((name) => kinds.length === 0 || kinds.includes(extname(name).slice(1)))
    .filter((name) => terms.every((term) => name.toLowerCase().includes(term)))
    .map((name) => move(name, folder));
}

function movesIntoGroups(files: string[], language: Language): OpenCall[] {
  return kindsOf(files)
    .flatMap((kind) => {
      const group = groupOf(kind);
      return group ? [move(`*.${kind}`, group.folder[language])] : [];
    })
    .slice(0, MOST_MOVES);
}

/** The moves that put files into folders. None where the message has a condition, or more places, than code can honour. */
export function plannedMoves({ turn, guard, said, request }: Job, folder: string | undefined): OpenCall[] {
  const named = request.files.filter(({ exists }) => exists).map(({ name }) => name);
  const orders = ordersIn(sentenceOf(said, request.files)).filter(
    (order) => MOVES.test(order) && DESTINATION.test(order),
  );
  const isPlain = !EXCEPTION.test(said) && !TWO_PLACES.test(said) && orders.length <= 1;
  if (request.action === 'move' && folder && request.targets.length === 0) {
    const paths = named.length > 0 ? named : [request.subject ?? []].flat();
    return paths.length === 1 || isPlain ? paths.map((path) => move(path, folder)) : [];
  }
  if (request.action !== 'organise' || !guard || !isPlain) return [];
  const entries = readdirSync(guard.workspace, { withFileTypes: true }).filter(({ name }) => !name.startsWith('.'));
  if (entries.some((entry) => entry.isDirectory() && entry.name !== folder && said.includes(entry.name))) return [];
  const files = entries
    .filter((entry) => entry.isFile() && guard.allows(join(guard.workspace, entry.name), 'delete'))
    .map(({ name }) => name);
  // A folder's note applies only where it lies, so a folder that has one is left to the model and to that note.
  if (BY_KIND.test(said) || (skillOf(turn) && !folder))
    return files.includes('jian.md') ? [] : movesIntoGroups(files, turn.language);
  const moves = orders[0] ? movesOfDescribed(orders[0], files, folder) : [];
  return moves.length > MOST_MOVES ? [] : moves;
}
