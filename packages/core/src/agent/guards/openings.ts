import { extname } from 'node:path';
import type { ToolCall } from '../../protocol/index.ts';
import type { Opening } from '../ask-model.ts';
import type { NamedFile } from './file-names.ts';
import type { Request } from './request.ts';

export type OpenCall = NonNullable<Opening['call']>;

function known(values: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}

const INTERPRETERS: Record<string, string> = { py: 'python3', js: 'node', mjs: 'node', sh: 'bash' };

export function isScriptName(name: string): boolean {
  return Object.hasOwn(INTERPRETERS, extname(name).slice(1));
}

/** A script that the user named is run by its interpreter; any other command is the model's to write. */
export function runCallFor({ files, subject }: Request): OpenCall {
  const scripts = (files.length > 0 ? files.map(({ name }) => name) : [subject ?? '']).flatMap((name) => {
    if (!isScriptName(name) || !/^[\p{L}\p{N}_][\p{L}\p{N}_./ -]*$/u.test(name)) return [];
    return [`${INTERPRETERS[extname(name).slice(1)]} ${name.includes(' ') ? `"${name}"` : name}`];
  });
  return { name: 'exec_command', arguments: scripts.length === 1 ? { cmd: scripts[0] } : {} };
}

/** The call that a request plainly needs, with the arguments that code already knows. */
export function callFor(request: Request, unsaved: NamedFile[]): OpenCall | undefined {
  const { action, subject } = request;
  const target = unsaved[0]?.certain ? unsaved[0].name : undefined;
  switch (action) {
    case 'write':
      return { name: 'write', arguments: known({ path: target }) };
    case 'append':
      return { name: 'write', arguments: subject ? { path: subject, append: true } : { append: true } };
    case 'edit':
      return { name: 'edit', arguments: known({ path: subject }) };
    case 'move':
    case 'copy':
    case 'delete':
      return {
        name: 'file',
        arguments: known({ action, path: subject, target: subject && target }),
        upTo: subject && !target && action !== 'delete' ? 'target' : undefined,
      };
    case 'organise':
      return { name: 'file', arguments: { action: 'move' } };
    case 'run':
      return runCallFor(request);
    case 'search':
      return { name: 'grep', arguments: {} };
    case 'list':
      return { name: 'ls', arguments: {} };
    default:
      return undefined;
  }
}

/** How to try a failed call again, where the error says what was wrong with it. */
export function retryFor(
  failed: ToolCall,
  errorCode: string | undefined,
  request: Request,
  unsaved: NamedFile[],
): OpenCall | undefined {
  const { path } = failed.arguments;
  switch (errorCode) {
    case 'NO_MATCH':
    case 'MANY_MATCHES':
    case 'NO_CHANGE':
      return request.action === 'append' ? callFor(request, unsaved) : { name: 'edit', arguments: { path } };
    case 'UNREAD_FILE':
      return request.action === 'append' ? callFor(request, unsaved) : { name: 'read', arguments: { path } };
    case 'invalid_arguments':
    case 'malformed_xml':
    case 'malformed_json':
      return callFor(request, unsaved) ?? (failed.name ? { name: failed.name, arguments: {} } : undefined);
    case 'WRONG_NAME':
    case 'WRONG_TOOL':
    case 'unknown_tool':
      return callFor(request, unsaved);
    default:
      return undefined;
  }
}

/** The same, in words, for a server that cannot be given the start of a reply. */
export function inWords(call: OpenCall | undefined): string {
  if (!call) return 'Make the tool call now.';
  const given = Object.entries(call.arguments).map(([name, value]) => `${name} ${JSON.stringify(value)}`);
  return `Call ${call.name} now${given.length > 0 ? `, with ${given.join(' and ')}` : ''}.`;
}
