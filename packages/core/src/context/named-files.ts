/** The file names that a message spells out, extension and all, and which of them are files that are there. */
import { statSync } from 'node:fs';
import { DOCUMENT_EXTENSIONS } from '../base/text/binary-names.ts';
import type { PathGuard } from '../contracts/tool.ts';

/** Up to an extension. Chinese has no spaces, so where the name starts is found by looking on the disk. */
const ENDS_IN_NAME = new RegExp(
  String.raw`[^\n，。；：！？,;:!?“”"「」《》]{1,100}?\.(?:${DOCUMENT_EXTENSIONS}|json|html|png|jpe?g)(?![a-z\d])`,
  'gi',
);
const MOST_NAMES = 12;

/** The part of a message that gives the order. In a long one, that is the start or the end: the rest is pasted text. */
export function instructionOf(message: string): string {
  if (message.length <= 300) return message;
  const lines = message.trim().split('\n');
  const ends = [lines[0]?.split(/[:：]/)[0] ?? '', lines.length > 1 ? (lines.at(-1) ?? '') : ''];
  return ends.filter((line) => line.length <= 200).join('\n');
}

/** The real path, where the name is that of a file that may be read. */
async function fileAt(name: string, guard: PathGuard): Promise<string | undefined> {
  try {
    const path = await guard.resolve(name, 'read');
    return statSync(path).isFile() ? path : undefined;
  } catch {
    return undefined;
  }
}

/** The longest ending of a phrase that is a file. No name starts inside a Latin word. */
async function fileEnding(phrase: string, guard: PathGuard): Promise<string | undefined> {
  for (const { index } of phrase.slice(0, phrase.lastIndexOf('.')).matchAll(/[\w./\\-]+|[^\s@]/gu)) {
    const path = await fileAt(phrase.slice(index), guard);
    if (path) return path;
  }
  return undefined;
}

/** `paths` are real paths, in the message's order. `unknown` are the names that no file has. */
export async function filesNamedIn(text: string, guard: PathGuard): Promise<{ paths: string[]; unknown: string[] }> {
  const [paths, unknown] = [new Set<string>(), [] as string[]];
  for (const phrase of (text.replaceAll('．', '.').match(ENDS_IN_NAME) ?? []).slice(0, MOST_NAMES)) {
    const path = await fileEnding(phrase, guard);
    if (path) paths.add(path);
    else unknown.push(/[a-z][\w./-]*\.\w+$|\S+$/i.exec(phrase)?.[0] ?? phrase);
  }
  return { paths: [...paths], unknown };
}
