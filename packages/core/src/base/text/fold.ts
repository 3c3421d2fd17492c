// Evens out width and case, so that texts and names can be compared.

/** For comparing texts as a person does, whatever their letter case, width or Unicode form. */
export function foldText(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

/** In a name, spaces do not count either. */
export function foldName(name: string): string {
  return foldText(name).replace(/\s+/g, '');
}
