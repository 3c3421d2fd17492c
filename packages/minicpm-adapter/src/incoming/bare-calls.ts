/*
 * Recognises a call that starts a line with no tag before it: JSON under any of the keys that models use, or Python's
 * `[read(path="a")]`. Such text may as well be an answer, so all but the standard form must name a tool on offer.
 */
import { Markers, UNDECIDED } from './markers.ts';

const TOOL_NAME = /[\w.-]{1,64}/;
const QUOTE = /["']/;
const FIRST_KEY = [/\[?/, ' { ', QUOTE, /\w{1,16}/, QUOTE, ' : '];

const STARTS = new Markers({
  named: [...FIRST_KEY, QUOTE, TOOL_NAME, QUOTE, ' , ', QUOTE, /\w{1,16}/, QUOTE],
  alone: [...FIRST_KEY, QUOTE, TOOL_NAME, QUOTE, ' }'],
  nested: [...FIRST_KEY, /[[{]/],
  python: ['[', TOOL_NAME, /\(/],
  stripped: ['name="', TOOL_NAME, '">'],
});

/** The keys that name the tool, and those that hold its arguments. */
export const NAME_KEYS = ['name', 'tool', 'tool_name', 'function', 'action'];
export const ARGUMENT_KEYS = ['arguments', 'parameters', 'args', 'params', 'input', 'action_input'];
const WRAPPER_KEYS = ['function', 'function_call', 'tool_call', 'tool_calls', 'arguments'];

export type BareCall = { form: 'json' | 'python' | 'stripped'; name: string };

export function bareCallAt(
  text: string,
  at: number,
  isLast: boolean,
  toolNames: string[],
): BareCall | typeof UNDECIDED | undefined {
  const marker = STARTS.at(text, at, isLast);
  if (!marker || marker === UNDECIDED) return marker;
  const [key = '', value = '', nextKey = ''] = text.slice(at, marker.end).match(/[\w.-]+/g) ?? [];
  if (marker.name === 'stripped') return { form: 'stripped', name: value };
  if (marker.name === 'python') return toolNames.includes(key) ? { form: 'python', name: key } : undefined;
  const isCall =
    marker.name === 'nested'
      ? WRAPPER_KEYS.includes(key)
      : (key === 'name' && nextKey === 'arguments') ||
        (key === 'type' && /^(function|tool_use)$/.test(value)) ||
        (NAME_KEYS.includes(key) && toolNames.includes(value.replace(/^functions\./, '')));
  return isCall ? { form: 'json', name: '' } : undefined;
}
