import { readdirSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { Localized } from '../../protocol/index.ts';
import type { Opening } from '../ask-model.ts';
import type { Job } from './job.ts';

const MOST_KINDS = 12;
const BY_KIND =
  /\b(?:type|kind|extension)s?\b|\b(?:tidy|organi[sz]e|clean)(?: up)? (?:this|the|my) (?:folder|workspace|files)(?: up)?\W*$|类型|种类|后缀|整理(?:一下)?(?:这个)?(?:文件夹|工作区)(?:吧)?\P{L}*$/iu;
/** A condition that a whole kind of file cannot honour. */
const EXCEPTION =
  /\b(?:leave|except|but|not|keep|only if|older|newer|larger|named)\b|n['’]t|不|除了|别|保留|以外|之前|名字/i;

/** The same groups as the shipped `tidy-folder` skill. */
const FOLDERS: [RegExp, Localized][] = [
  [/^(?:pdf|docx?|pptx?|md|txt)$/i, { zh: '文档', en: 'Documents' }],
  [/^(?:xlsx?|csv)$/i, { zh: '表格', en: 'Sheets' }],
  [/^(?:jpe?g|png|gif|webp|heic)$/i, { zh: '图片', en: 'Pictures' }],
  [/^(?:mp[34]|wav|m4a|mov)$/i, { zh: '影音', en: 'Media' }],
  [/^(?:zip|rar|7z)$/i, { zh: '压缩包', en: 'Archives' }],
];

/** One move for each kind of file that is to go. Where the user named the kinds, the model says where they go. */
export function movesByKind({ turn, guard }: Job): Opening['call'][] {
  if (!guard || EXCEPTION.test(turn.text)) return [];
  const entries = readdirSync(guard.workspace, { withFileTypes: true }).filter(({ name }) => !name.startsWith('.'));
  const files = entries.filter((entry) => entry.isFile() && guard.allows(join(guard.workspace, entry.name), 'delete'));
  const kinds = [...new Set(files.map(({ name }) => extname(name).slice(1)))].filter((kind) => /^\w+$/.test(kind));
  const move = (kind: string) => ({ action: 'move', path: `*.${kind}` });

  const named = kinds.filter((kind) => new RegExp(`(?<![a-z])${kind}s?(?![a-z])`, 'i').test(turn.text));
  if (named.length > 0)
    return named.slice(0, MOST_KINDS).map((kind) => ({ name: 'file', arguments: move(kind), upTo: 'target' }));
  const isAboutSubfolder = entries.some((entry) => entry.isDirectory() && turn.text.includes(entry.name));
  // A folder's note applies only where it lies, so a folder that has one is left to the model and to that note.
  if (!BY_KIND.test(turn.text) || isAboutSubfolder || files.some(({ name }) => name === 'jian.md')) return [];
  return kinds.slice(0, MOST_KINDS).flatMap((kind) => {
    const folder = FOLDERS.find(([pattern]) => pattern.test(kind))?.[1][turn.language];
    return folder ? [{ name: 'file', arguments: { ...move(kind), target: folder } }] : [];
  });
}
