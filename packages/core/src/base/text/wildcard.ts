// Wildcards as people mean them: `*` and `?`, and nothing else. Brackets and braces are parts of names.

export const hasWildcard = (pattern: string) => /[*?]/.test(pattern);

const lettersOf = (text: string) => [...text.normalize('NFC').toLowerCase()];

/** Whether the whole name matches, whatever its letter case. No pattern takes more than length × length steps. */
export function matchesWildcard(pattern: string, name: string): boolean {
  const [wanted, letters] = [lettersOf(pattern), lettersOf(name)];
  let [inPattern, inName] = [0, 0];
  let star: { after: number; covers: number } | undefined;
  while (inName < letters.length) {
    if (wanted[inPattern] === '*') star = { after: ++inPattern, covers: inName };
    else if (wanted[inPattern] === '?' || wanted[inPattern] === letters[inName]) {
      inPattern++;
      inName++;
    } else if (star) [inPattern, inName] = [star.after, ++star.covers];
    else return false;
  }
  return wanted.slice(inPattern).every((letter) => letter === '*');
}
