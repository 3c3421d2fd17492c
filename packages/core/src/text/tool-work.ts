import { statSync } from 'node:fs';
import { fileNamesIn } from '../agent/guards/file-names.ts';
import { type Request, readRequest } from '../agent/guards/request.ts';
import type { PathGuard } from '../agent/tool.ts';

/** The part of a message that gives the order. In a long one, that is the start or the end: the rest is pasted text. */
export function instructionOf(message: string): string {
  if (message.length <= 300) return message;
  const lines = message.trim().split('\n');
  const ends = [lines[0]?.split(/[:：]/)[0] ?? '', lines.length > 1 ? (lines.at(-1) ?? '') : ''];
  return ends.filter((line) => line.length <= 200).join('\n');
}

/** The real path, where the name is that of a file that may be read. */
export async function fileAt(name: string, guard: PathGuard): Promise<string | undefined> {
  try {
    const path = await guard.resolve(name, 'read');
    return statSync(path).isFile() ? path : undefined;
  } catch {
    return undefined;
  }
}

export async function requestOf(instruction: string, guard: PathGuard): Promise<Request> {
  const named = await fileNamesIn(instruction, async (name) => Boolean(await fileAt(name, guard)));
  return readRequest(instruction, named, undefined);
}

/** Whether a message asks for something that takes a tool, such as saving the result, and not only for words. */
export async function asksForToolWork(message: string, guard: PathGuard): Promise<boolean> {
  const { action } = await requestOf(instructionOf(message), guard);
  // A search may as well be of the document or the story at hand.
  return action !== undefined && action !== 'search';
}
