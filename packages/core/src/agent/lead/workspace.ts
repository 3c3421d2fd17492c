import { newId } from '../../storage/ids.ts';
import type { Job } from '../guards/job.ts';
import { executeCall } from '../tool-call.ts';

const listings = new WeakMap<Job, Map<string, string | undefined>>();

/** Code's own look at the user's files, through the same pipeline as any call. Undefined where it failed. */
export async function look({ turn }: Job, name: 'read' | 'find' | 'grep', given: Record<string, unknown>) {
  const call = { id: `call_${newId()}`, name, arguments: given };
  const { status, text } = await executeCall(turn, { call }, await turn.model());
  return status === 'ok' ? text : undefined;
}

/** The paths whose names match, a folder's with a slash at its end. A tool's remarks are in brackets, or quote the pattern. */
export async function pathsMatching(job: Job, pattern: string): Promise<string[]> {
  const known = listings.get(job) ?? new Map<string, string | undefined>();
  listings.set(job, known);
  if (!known.has(pattern)) known.set(pattern, await look(job, 'find', { pattern }));
  const lines = known.get(pattern)?.split('\n') ?? [];
  return lines.filter((line) => line && !/^\[.*\]$/.test(line) && !line.includes(`"${pattern}"`));
}
