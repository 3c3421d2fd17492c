// Tells from a file's name whether it is a document, and whether plain text may be saved under it.

/** The extensions, as a pattern, of the files that are searched for a message and noticed in one. */
export const DOCUMENT_EXTENSIONS = 'md|txt|csv|tsv|docx?|xlsx?|pptx?|pdf|epub';

/** Formats whose own program could not open a text file, each with the nearest format that can be written. */
const BINARY_FORMATS: [extension: RegExp, instead?: string][] = [
  [/\.(?:xls[xmb]?|et|ods|numbers)$/i, '.csv'],
  [/\.(?:doc[xm]?|wps|odt|pages)$/i, '.docx'],
  [/\.(?:pptx?|dps|odp)$/i, '.pptx'],
  [/\.pdf$/i, '.pdf'],
  [/\.(?:png|jpe?g|gif|webp|heic|zip|mp[34]|wav|mov)$/i],
];

const formatOf = (name: string) => BINARY_FORMATS.find(([extension]) => extension.test(name));

export function isBinaryName(name: string): boolean {
  return formatOf(name) !== undefined;
}

/** The name under which a document or a sheet can be saved. Any other name comes back as it is. */
export function asWritableName(name: string): string {
  const [extension, instead] = formatOf(name) ?? [];
  return extension && instead ? name.replace(extension, instead) : name;
}

/** What people call the formats that Kohana can make. */
export const FORMAT_NAME = /\b(?:word|docx?|pdfs?|pptx?|powerpoint|slides?|deck)\b|幻灯片|演示文稿/i;

/** The names that can mean nothing but a format. "A 50 word note" has none. */
const PROPER_NAMES = { docx: /\bWord\b|(?<=\p{sc=Han} ?)word|[Dd]ocx?\b/u, pptx: /ppt|powerpoint/i, pdf: /pdf/i };

export function formatsNamedIn(text: string): string[] {
  return Object.entries(PROPER_NAMES).flatMap(([format, name]) => (name.test(text) ? format : []));
}
