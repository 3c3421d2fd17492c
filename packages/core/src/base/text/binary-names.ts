// Tells from a file's name whether plain text may be saved under it.

/** Formats whose own program could not open a text file, each with the text format that can hold the same content. */
const BINARY_FORMATS: [extension: RegExp, asText?: string][] = [
  [/\.(?:xls[xmb]?|et|ods|numbers)$/i, '.csv'],
  [/\.(?:pdf|doc[xm]?|wps|odt|pages|pptx?|dps|odp)$/i, '.md'],
  [/\.(?:png|jpe?g|gif|webp|heic|zip|mp[34]|wav|mov)$/i],
];

const formatOf = (name: string) => BINARY_FORMATS.find(([extension]) => extension.test(name));

export function isBinaryName(name: string): boolean {
  return formatOf(name) !== undefined;
}

/** The name under which a document or a sheet can be saved as text. Any other name comes back as it is. */
export function asTextName(name: string): string {
  const [extension, asText] = formatOf(name) ?? [];
  return extension && asText ? name.replace(extension, asText) : name;
}
