// The path of a zip's entry, as text.
import { isUtf8 } from 'node:buffer';
import type { Entry } from 'yauzl';

const UNICODE_PATH_FIELD = 0x7075;

/** Finder writes UTF-8 without saying so, and Explorer on Chinese Windows writes GBK. A name is too short to detect more from. */
export function pathOf({ fileNameRaw, extraFields }: Entry): string {
  const unicode = extraFields.find(({ id, data }) => id === UNICODE_PATH_FIELD && data.length > 5);
  const bytes = unicode?.data.subarray(5) ?? fileNameRaw;
  return new TextDecoder(isUtf8(bytes) ? 'utf-8' : 'gb18030').decode(bytes).replaceAll('\\', '/');
}
