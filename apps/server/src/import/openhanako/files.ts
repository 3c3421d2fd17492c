// Reads OpenHanako's text, JSON and YAML files, within limits and forgiving missing keys.

import { existsSync, realpathSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import { isFolder, isRecord, KohanaError, namesIn } from '@kohana/core';
import { decodeText } from '@kohana/core/encoding';
import { isLitter } from '@kohana/documents/archive';
import { parse, YAMLParseError } from 'yaml';
import { z } from 'zod';

const MB = 1024 * 1024;
const TEXT_BYTES = 64 * MB;

/** Every key of OpenHanako's is optional, and one of the wrong type is as good as absent. */
export const text = z
  .union([z.string(), z.number()])
  .transform((value) => String(value).trim())
  .catch('');

export function section<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.preprocess((value) => (isRecord(value) ? value : {}), z.object(shape));
}

export function listOf<Item extends z.ZodType>(item: Item) {
  return z
    .array(z.unknown())
    .catch([])
    .transform((values) => values.flatMap((value) => item.safeParse(value).data ?? []) as z.output<Item>[]);
}

export function damaged(zh: string, en: string): KohanaError {
  return new KohanaError('DAMAGED_FILE', { zh: `文件已损坏：${zh}。`, en: `The file is damaged: ${en}.` });
}

export async function readBytes(path: string, limit: number): Promise<Buffer> {
  const found = await stat(path);
  if (!found.isFile()) throw damaged('它不是普通文件', 'it is not an ordinary file');
  if (found.size <= limit) return readFile(path);
  throw new KohanaError('TOO_LARGE', {
    zh: `文件超过了 ${limit / MB} MB 的上限。`,
    en: `The file is over the limit of ${limit / MB} MB.`,
  });
}

/** Empty where there is no such file. */
export async function readText(path: string): Promise<string> {
  if (!existsSync(path)) return '';
  const saved = decodeText(await readBytes(path, TEXT_BYTES));
  if (!saved) throw damaged('它不是文本', 'it is not text');
  return saved.text;
}

/** JSON or YAML, by its name. The parsers' own messages quote the file, which may hold a key. */
export async function readSettings(path: string): Promise<Record<string, unknown>> {
  const content = await readText(path);
  let value: unknown;
  try {
    const isJson = path.endsWith('.json') && content.trim();
    value = (isJson ? JSON.parse(content) : parse(content, { logLevel: 'error', uniqueKeys: false })) ?? {};
    // YAML's aliases can make a value hold itself.
    JSON.stringify(value);
  } catch (error) {
    const line = error instanceof YAMLParseError ? error.linePos?.[0].line : undefined;
    throw line
      ? damaged(`第 ${line} 行不是有效的 YAML`, `line ${line} is not valid YAML`)
      : damaged('格式不对', 'it does not parse');
  }
  if (isRecord(value)) return value;
  throw damaged('里面不是一组设置', 'it does not hold a set of keys');
}

export function firstThere(folder: string, names: string[]): string | undefined {
  return names.map((name) => join(folder, name)).find((path) => existsSync(path));
}

export function foldersIn(folder: string): string[] {
  const names = namesIn(folder).filter((name) => !name.startsWith('.') && !isLitter(name));
  return names
    .sort()
    .map((name) => join(folder, name))
    .filter(isFolder);
}

/** A path that a file names may be followed only where it really leads to somewhere under `root`. */
export function within(root: string, path: string): string | undefined {
  try {
    const real = realpathSync(resolve(root, path));
    return `${real}${sep}`.startsWith(`${realpathSync(root)}${sep}`) ? real : undefined;
  } catch {
    return undefined;
  }
}
