// Reads calls that are written as JSON: finds where they end in the stream, then parses them.

import { isRecord } from '@kohana/core';
import { ARGUMENT_KEYS, NAME_KEYS } from './bare-calls.ts';
import { BACKSLASH, readLiterals } from './literal.ts';
import { CALL_OPENER, isBlank, KEYED_OPENER, Markers, UNDECIDED } from './markers.ts';
import { TextBuffer } from './text-buffer.ts';
import type { CallReader, Ending, WrittenCall } from './written-call.ts';

const OUTSIDE_STRING = new Markers({
  close: '</tool_call>',
  next: ['<', /\|?/, 'tool_'],
  xml: CALL_OPENER,
  keyed: KEYED_OPENER,
  reasoningEnd: '</think>',
});
const NAME = /["']name["']\s*:\s*["']([^"']*)["']/;
/** As Mistral's newer models write a call: `read[ARGS]{…}`. */
const NAME_THEN_ARGUMENTS = /^([\w.-]{1,64})\s*(?:\[ARGS\])?\s*(\{.*)$/s;
/** How far into the markup a name is looked for while the call is still being written. */
const NAME_REACH = 120;

/** The arguments of a call, given as an object or as the text of one. */
export function callWithArguments(name: string, args: unknown, ending: Ending): WrittenCall {
  if (isRecord(args)) return { name, members: Object.entries(args) };
  if (args === undefined || args === null || (Array.isArray(args) && args.length === 0)) return { name, members: [] };
  if (typeof args !== 'string') return { name, members: [], fault: 'malformed_json' };
  const { values, failed, unclosed, repeatedKey } = readLiterals(args);
  const call = { ...callWithArguments(name, values[0], ending), repeatedKey };
  if (ending === 'length' && (failed || unclosed > 0 || values.length === 0)) return { ...call, fault: 'truncated' };
  return failed || unclosed > 1 || values.length > 1 ? { ...call, fault: 'malformed_json' } : call;
}

/** The calls inside a wrapper such as OpenAI's `{"function": …}`. */
function unwrapped(item: unknown): unknown[] {
  const inner = isRecord(item) && (item.tool_calls ?? item.tool_call ?? item.function_call ?? item.function);
  return isRecord(inner) || Array.isArray(inner) ? [inner].flat().flatMap(unwrapped) : [item];
}

function callFrom(item: unknown): WrittenCall {
  const object = isRecord(item) ? item : {};
  const nameKey = NAME_KEYS.find((key) => typeof object[key] === 'string');
  if (!nameKey) return { name: '', members: [], fault: 'malformed_json' };
  const argumentsKey = ARGUMENT_KEYS.find((key) => key in object) ?? 'arguments';
  const { [nameKey]: name, [argumentsKey]: args, type, id, ...beside } = object;
  const call = callWithArguments(String(name), args, 'stop');
  // An argument that slipped out of its object still counts: to drop an `append` would overwrite a file.
  return { ...call, members: [...call.members, ...Object.entries(beside)] };
}

/** Reads one JSON call or an array of them, inside `<tool_call>` or bare. It finds their end first, then parses. */
export class JsonCallReader implements CallReader {
  name = '';
  done = false;
  private readonly written = new TextBuffer();
  private head = '';
  private depth = 0;
  private closedOnce = false;
  /** The code of the quote that opened the string being read. */
  private quote = 0;
  private escaped = false;
  private previous = '';

  constructor(private readonly inTag: boolean) {}

  read(text: string, start: number, isLast: boolean): number {
    let at = start;
    let tagLength = 0;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (this.quote) {
        if (this.escaped) this.escaped = false;
        else if (code === BACKSLASH) this.escaped = true;
        else if (code === this.quote) this.quote = 0;
        continue;
      }
      if (isBlank(code)) continue;
      const character = text.charAt(at);
      const marker = character === '<' ? OUTSIDE_STRING.at(text, at, isLast) : undefined;
      if (marker === UNDECIDED) break;
      if (marker?.name === 'close') tagLength = marker.end - at;
      this.done = marker !== undefined || !this.step(character);
      if (this.done) break;
    }
    const piece = text.slice(start, at);
    this.written.add(piece);
    if (!this.name && this.head.length < NAME_REACH) {
      this.head = (this.head + piece).slice(0, NAME_REACH);
      this.name = NAME.exec(this.head)?.[1] ?? '';
    }
    return at + tagLength;
  }

  calls(ending: Ending): WrittenCall[] {
    const json = this.written
      .take()
      .trim()
      .replace(/^```\w*|```$|<\/tool_call>$/g, '');
    const [, namedFirst, args] = NAME_THEN_ARGUMENTS.exec(json) ?? [];
    if (namedFirst) return [callWithArguments(namedFirst, args, ending)];
    const { values, failed, unclosed, repeatedKey } = readLiterals(json);
    const calls = values
      .flat()
      .flatMap(unwrapped)
      .map((item) => ({ ...callFrom(item), repeatedKey }));
    const unread: WrittenCall = { name: this.name, members: [] };
    if (ending === 'length' && !this.done && (failed || unclosed > 0 || values.length === 0)) {
      return [...calls.slice(0, -1), { ...(calls.at(-1) ?? unread), fault: 'truncated' }];
    }
    // Only the closers around the arguments may be missing. One inside them leaves a value unfinished.
    if (!failed && unclosed <= (Array.isArray(values.at(-1)) ? 3 : 2)) return calls;
    return (calls.length > 0 ? calls : [unread]).map((call) => ({ ...call, fault: 'malformed_json' }));
  }

  /** Follows one character outside a string. False where it is the prose after the calls. */
  private step(character: string): boolean {
    const mayFollow = '{}],"'.includes(character) || (this.inTag && character === '`');
    if (this.closedOnce && this.depth === 0 && !mayFollow && !(character === '[' && this.inTag)) return false;
    if (character === '{' || character === '[') this.depth++;
    else if ((character === '}' || character === ']') && this.depth > 0) this.closedOnce = --this.depth === 0;
    else if (character === '"' || (character === "'" && '{[,:'.includes(this.previous))) {
      this.quote = character.charCodeAt(0);
      // A string after the last closer: the model closed too early, and the rest is still its call.
      if (this.closedOnce && this.depth === 0) this.closedOnce = false;
    }
    this.previous = character;
    return true;
  }
}
