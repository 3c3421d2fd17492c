/* Puts a server's `tool_calls` together from the pieces of its stream. */
import { type ModelEvent, parseJson } from '@kohana/core';
import type { Delta } from './chunks.ts';

type Piece = NonNullable<Delta['tool_calls']>[number];
export type NativeCall = Extract<ModelEvent, { type: 'native-call' }> & { extra?: unknown };

/** Some servers send every call under one index, with the same id or none, so the content has to show a new one. */
function startsAnother(call: NativeCall, { id, function: given }: Piece, more: string): boolean {
  if (call.name && given?.name && (given.name !== call.name || (id && call.id && id !== call.id))) return true;
  return more.trimStart().startsWith('{') && parseJson(call.argumentsText) !== undefined;
}

export class NativeCalls {
  readonly all: NativeCall[] = [];
  private readonly open = new Map<number | string, NativeCall>();

  /** Gives the news of it, so that a long call can be shown as it comes. */
  add(piece: Piece): Extract<ModelEvent, { type: 'calling' }> {
    const given = piece.function?.arguments ?? '';
    const more = typeof given === 'string' ? given : JSON.stringify(given);
    const key = piece.index ?? (piece.id || undefined);
    const last = key === undefined ? this.all.at(-1) : this.open.get(key);
    let call = last;
    if (!call || startsAnother(call, piece, more)) {
      call = { type: 'native-call', id: '', name: piece.function?.name || last?.name || '', argumentsText: '' };
      this.all.push(call);
    }
    if (key !== undefined) this.open.set(key, call);
    call.id ||= piece.id ?? '';
    call.name ||= piece.function?.name ?? '';
    call.argumentsText += more;
    call.extra ??= piece.extra_content;
    return { type: 'calling', name: call.name, characters: call.argumentsText.length, piece: more };
  }
}
