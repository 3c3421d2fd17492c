// Searches inside files for `grep`, in every supported encoding and document format.

import { stat } from 'node:fs/promises';
import { relative } from 'node:path';
import { byName, errorCodeOf, type ToolContext } from '@kohana/core';
import { type Encoding, encodeText } from '@kohana/core/encoding';
import { isForeignDocument, isPackedDocument, LIMITS, readDocument } from '@kohana/documents';
import { listFiles, ripgrep } from '../files/ripgrep.ts';
import { lineCount } from '../files/wording.ts';
import { nameTest } from './names.ts';

const MOST_FILES = 300;
const MOST_CHARACTERS = 32_000_000;
const EXTRACTION_MILLISECONDS = 8000;

export interface Hit {
  path: string;
  line: number;
  text: string;
  /** Where in `text` the match starts, in UTF-8 bytes. */
  byte: number;
}

export interface Findings {
  hits: Hit[];
  /** Files that may match but were past the bounds. */
  unsearched: number;
  unreadable: string[];
  cutShort: boolean;
}

const escaped = (pattern: string) => pattern.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&');

/** A pattern matches as a regular expression or as it is typed, so that `$5` and `C++ (draft` are found too. */
async function patternArguments(pattern: string, signal: AbortSignal): Promise<string[]> {
  const literal = escaped(pattern);
  const asTyped = ['--ignore-case', `--regexp=${literal}`];
  if (literal === pattern) return asTyped;
  const both = [...asTyped, `--regexp=${pattern}`];
  const { badPattern } = await ripgrep([`--regexp=${pattern}`, '-'], signal, {});
  return badPattern ? asTyped : both;
}

/** A plain word as the bytes that a file in this encoding would hold. Nothing where the encoding lacks a character. */
async function asBytes(word: string, encoding: Encoding): Promise<string[]> {
  let pattern = '';
  for (const character of word) {
    const { bytes, upgraded } = encodeText(character, { encoding });
    if (upgraded) return [];
    pattern += bytes.toString('hex').replace(/../g, '\\x$&');
  }
  return [`--regexp=(?-u:${pattern})`];
}

/** ripgrep reads UTF-8, and UTF-16 with a BOM, by itself. For the rest, a word takes one pass and a regex one each. */
async function passesFor(pattern: string): Promise<string[][]> {
  const eastAsian = /[\u2010-\uffff]|\\p/.test(pattern) ? (['gb18030', 'big5', 'shift_jis'] as const) : [];
  const western = /[\u00a0-\u017f€]/.test(pattern) ? (['windows-1252'] as const) : [];
  const encodings = [...eastAsian, ...western];
  if (escaped(pattern) !== pattern) return [[], ...encodings.map((name) => [`--encoding=${name}`])];
  return [(await Promise.all(encodings.map((name) => asBytes(pattern, name)))).flat()];
}

/** Those that cannot be read are tried too, last, so that the result names them as not searched. */
const isDocument = (path: string) => isPackedDocument(path) || isForeignDocument(path);

async function candidatesIn(root: string, pattern: string, matching: string[], context: ToolContext) {
  if ((await stat(root)).isFile()) return { paths: [root], cutShort: false };
  const common = [...matching, '--files-with-matches', '--crlf', `--max-filesize=${LIMITS.textBytes}`];
  const [documents, ...passes] = await Promise.all([
    listFiles(root, context, { keep: isDocument }),
    ...(await passesFor(pattern)).map((args) => listFiles(root, context, { args: [...common, ...args] })),
  ]);
  const texts = new Set(passes.flatMap(({ paths }) => paths).filter((path) => !isDocument(path)));
  return {
    paths: [
      ...[...texts].sort(byName),
      ...documents.paths.sort((a, b) => Number(isForeignDocument(a)) - Number(isForeignDocument(b)) || byName(a, b)),
    ],
    cutShort: passes.some(({ cutShort }) => cutShort),
  };
}

/**
 * ripgrep first picks the files that match in any encoding. Those, and the documents, are then read as `read` reads
 * them and searched again, which drops what matched only in a wrong encoding and gives the same line numbers.
 */
export async function searchContents(
  { root, pattern, glob }: { root: string; pattern: string; glob?: string },
  context: ToolContext,
): Promise<Findings> {
  const matching = await patternArguments(pattern, context.signal);
  const [candidates, test] = await Promise.all([candidatesIn(root, pattern, matching, context), nameTest(glob ?? '')]);
  const paths = candidates.paths.filter((path) => path === root || test(relative(root, path)));
  const files: { path: string; firstLine: number }[] = [];
  const unreadable: string[] = [];
  const deadline = Date.now() + EXTRACTION_MILLISECONDS;
  let [input, lines] = ['', 0];
  for (const path of paths.slice(0, MOST_FILES)) {
    if (input.length > MOST_CHARACTERS || Date.now() > deadline) break;
    context.signal.throwIfAborted();
    try {
      const text = `${(await readDocument(path)).text.replace(/\n$/, '')}\n`;
      files.push({ path, firstLine: lines + 1 });
      input += text;
      lines += lineCount(text);
    } catch (error) {
      if (isForeignDocument(path) || errorCodeOf(error) !== 'BINARY_FILE') unreadable.push(path);
      files.push({ path, firstLine: Number.POSITIVE_INFINITY });
    }
  }
  const { output, cutShort } = await ripgrep([...matching, '--text', '--column', '-'], context.signal, { input });
  const hits = [...output.matchAll(/(\d+):(\d+):([^\n]*)/g)].flatMap(([, line, column, text = '']) => {
    const file = files.findLast(({ firstLine }) => firstLine <= Number(line));
    return file ? [{ path: file.path, line: Number(line) - file.firstLine + 1, text, byte: Number(column) - 1 }] : [];
  });
  return { hits, unsearched: paths.length - files.length, unreadable, cutShort: cutShort || candidates.cutShort };
}
