// Rewrites OpenHanako's tool calls as Kohana's, where there is a match.

import { z } from 'zod';

const path = z.string();
const Edit = z.object({ oldText: z.string(), newText: z.string() });
const command = z.union([
  z.object({ cmd: z.string() }),
  z.object({ command: z.string() }).transform(({ command }) => ({ cmd: command })),
]);

/** OpenHanako's calls that Kohana's tools can spell, each giving the arguments as those take them. */
const SPELLINGS = new Map<string, z.ZodType<Record<string, unknown>>>([
  ['read', z.object({ path, offset: z.number().optional(), limit: z.number().optional() })],
  ['write', z.object({ path, content: z.string() })],
  ['ls', z.object({ path: path.optional() })],
  ['find', z.object({ pattern: z.string(), path: path.optional() })],
  ['grep', z.object({ pattern: z.string(), path: path.optional(), glob: z.string().optional() })],
  ['exec_command', command],
  ['stage_files', z.object({ filepaths: z.array(path) }).transform(({ filepaths }) => ({ paths: filepaths }))],
  [
    'edit',
    z
      .union([
        Edit.extend({ path }),
        z.object({ path, edits: z.tuple([Edit]) }).transform(({ path, edits: [edit] }) => ({ path, ...edit })),
      ])
      .transform(({ path, oldText, newText }) => ({ path, old_text: oldText, new_text: newText })),
  ],
]);

/** A small model imitates the calls in its history, so it is shown only those that would work here. */
export function convertCall(oldName: string, oldArguments: Record<string, unknown>) {
  const name = oldName === 'bash' ? 'exec_command' : oldName;
  const spelled = SPELLINGS.get(name)?.safeParse(oldArguments).data;
  return spelled
    ? { name, arguments: spelled, isOurs: true }
    : { name: oldName, arguments: oldArguments, isOurs: false };
}
