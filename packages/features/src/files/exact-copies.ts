/** Mends a phone number, an account or an address that the model miscopied. It drops or swaps a digit in a long run of them. */
import { diffChars } from 'diff';

const EXACT = /[\w.+-]{1,64}@[\w.-]{0,200}\w|(?<![\d.])\d{7,40}(?![\d.]?\d)/g;
/** The share of a copy's characters that must stand, in their order, in its source. */
const LEAST_SHARE_KEPT = 0.8;

function shareKept(written: string, source: string): number {
  // The model may end an address as the old one ended.
  if (source.includes('@') && source.split('@')[0] === written.split('@')[0]) return 1;
  const kept = diffChars(source, written).reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.count), 0);
  return kept / Math.max(written.length, source.length);
}

/**
 * One that is not in `seen` becomes the one in `sources` that is clearly nearest to it. A round number is left, since it
 * is more likely an amount that was worked out.
 */
export function withExactCopies(text: string, seen: string, sources = seen): string {
  const given = [...new Set(sources.match(EXACT))];
  const known = new Set(`${seen}\n${seen.replace(/(?<=\d)[ ,-](?=\d)/g, '')}`.match(EXACT));
  return text.replace(EXACT, (written) => {
    if (known.has(written) || /^\d+000$/.test(written)) return written;
    const [best, next] = given
      .map((source) => ({ source, share: shareKept(written, source) }))
      .sort((a, b) => b.share - a.share);
    return best && best.share >= LEAST_SHARE_KEPT && best.share > (next?.share ?? 0) ? best.source : written;
  });
}
