// Reads the text of a file out of a call that is still being written, so that it can be shown and, after a stop, offered.
// Only the adapter's reading of the whole call is ever run.

export interface Draft {
  path: string;
  text: string;
}

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

function xmlValue(call: string, names: string): string | undefined {
  const opener = new RegExp(`name=["'](?:${names})["']\\s*>(\\s*<!\\[CDATA\\[)?`).exec(call);
  if (!opener) return undefined;
  const rest = call.slice(opener.index + opener[0].length);
  if (opener[1]) return rest.replaceAll(']]]]><![CDATA[>', ']]>').replace(/\]\]>\s*(?:<\/param>.*|<?[/a-z]*)$/s, '');
  return rest
    .replace(/<\/param>.*|<[/![a-z]*$/is, '')
    .replace(/&(lt|gt|amp|quot|apos);/g, (_, name: string) => ENTITIES[name] ?? '');
}

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '', '"': '"', '\\': '\\', '/': '/' };

function jsonValue(call: string, names: string): string | undefined {
  const value = new RegExp(`"(?:${names})"\\s*:\\s*"([^"\\\\]*(?:\\\\.[^"\\\\]*)*)`, 's').exec(call)?.[1];
  return value?.replace(/\\u([\da-f]{4})|\\u[\da-f]*$|\\(.)/gis, (whole, code?: string, letter?: string) => {
    if (code) return String.fromCharCode(Number.parseInt(code, 16));
    return letter ? (ESCAPES[letter] ?? whole) : '';
  });
}

/** Nothing until the call has come to a file's text. */
export function draftIn(call: string): Draft | undefined {
  const readValue = /^[^{]*?name=["']/.test(call.slice(0, 200)) ? xmlValue : jsonValue;
  const text = readValue(call, 'content|new_text');
  return text ? { path: readValue(call, 'path') ?? '', text } : undefined;
}
