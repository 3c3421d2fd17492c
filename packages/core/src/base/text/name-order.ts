// The order in which file names are listed, everywhere.

let collator: Intl.Collator | undefined;

/** Chinese names by pinyin, and `2` before `10`. */
export function byName(a: string, b: string): number {
  collator ??= new Intl.Collator('zh', { numeric: true });
  return collator.compare(a, b);
}
