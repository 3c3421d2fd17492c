/*
 * Chat templates escape nothing, so a file that holds `<|im_end|>` would forge a turn. A dot after the `<` keeps such
 * text from being a token. The dot is visible because a model drops an invisible character when it copies. Text that
 * already has dots there gets one more, which makes the change reversible.
 */
export const FUSE = '·';

const TURN_TOKEN = String.raw`\|\w{1,40}\|>|/?s>`;
const TOKEN = String.raw`${TURN_TOKEN}|/?(?:function|param)(?:name|\b)|/?(?:tool_response|tool_call|tools|think)>`;

/** What may follow the dot. */
export const AFTER_FUSE = new RegExp(`[${FUSE}|｜/a-z]`);

const LIVE = new RegExp(`<(?=${TOKEN}|${FUSE}${AFTER_FUSE.source})`, 'g');
const LIVE_TURN = new RegExp(String.raw`<(?!\|tool_call\|>)(?=${TURN_TOKEN})`, 'g');
const DEFUSED = new RegExp(`<${FUSE}(?=${AFTER_FUSE.source})`, 'g');

export function defuse(text: string): string {
  return text.replace(LIVE, `<${FUSE}`);
}

/** For a model's own reply, whose call markup must stay as it is. */
export function defuseTurnTokens(text: string): string {
  return text.replace(LIVE_TURN, `<${FUSE}`);
}

/** For those of a model's special tokens that `defuse` does not know, such as Granite's `<filename>`. */
export function defuserOf(controlTokens: string[] = []): (text: string) => string {
  const others = new Set(controlTokens.filter((token) => defuse(token) === token));
  const mayBeToken = /<[|｜/a-z][^<>\s]{0,60}>/g;
  return (text) => text.replace(mayBeToken, (tag) => (others.has(tag) ? `<${FUSE}${tag.slice(1)}` : tag));
}

function mapStrings(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  return typeof value === 'object' && value !== null ? mapMembers(value, change) : value;
}

function mapMembers(object: object, change: (text: string) => string): Record<string, unknown> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [change(key), mapStrings(value, change)]));
}

export function defuseArguments(args: Record<string, unknown>): Record<string, unknown> {
  return mapMembers(args, defuse);
}

export function restoreArguments(args: Record<string, unknown>): Record<string, unknown> {
  return mapMembers(args, (text) => text.replace(DEFUSED, '<'));
}
