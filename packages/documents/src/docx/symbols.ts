// Characters that Word stores as a code in a picture font, or as a field's instruction, as the text that they show.

/** Each font's codes, then what they draw. Forms are ticked with these. */
const FONTS: Record<string, [codes: string, signs: string]> = {
  wingdings: ['\xfe\xfd\xfc\xfb\xa8\x6f\x6e\x6c\xa1\xe0\xe8\xab', '☑☒✓✗☐☐■●○→→★'],
  'wingdings 2': ['\x52\x53\x54\x51\x50\x4f\xa3\x2a\xa2', '☑☒☒☒✓✗☐☐■'],
  symbol: [
    'abcdefghiklmnpqrstuwxyzDFGLPQSWXY\xa3\xb3\xb9\xb1\xb4\xb8\xbb\xb0\xa5\xae\xac\xb7\xd6\xe5\xce\xa2',
    'αβχδεφγηικλμνπθρστυωξψζΔΦΓΛΠΘΣΩΞΨ≤≥≠±×÷≈°∞→←•√∑∈′',
  ],
};

export function symbolText(font: string, code: number): string {
  const [codes = '', signs = ''] = FONTS[font.toLowerCase()] ?? [];
  const character = String.fromCharCode(code & 0xff);
  const isPlain = /^symbol$/i.test(font) && /[\d !#%&()+,./:;<=>?[\]-]/.test(character);
  return signs[codes.indexOf(character)] ?? (isPlain ? character : '[Symbol]');
}

/** For a field that has no saved result. One that shows nothing, such as an index entry, gives no text. */
export function fieldText(instruction: string): string {
  const [, name = '', rest = ''] = /^\s*(\S+)\s*(.*?)\s*$/s.exec(instruction) ?? [];
  switch (name.toUpperCase()) {
    case 'EQ': {
      const ruby = /\\up ?\d+\((.*?)\)[,;](.*)\)/.exec(rest);
      const fraction = /^\\f\((.*?)[,;](.*)\)$/i.exec(rest);
      if (ruby) return `${ruby[2]}(${ruby[1]})`;
      return fraction ? `$\\frac{${fraction[1]}}{${fraction[2]}}$` : `[Field: EQ ${rest}]`;
    }
    case 'MACROBUTTON':
      return rest.replace(/^\S+\s*/, '');
    case 'SYMBOL':
      return symbolText(/\\f "(.*?)"/.exec(rest)?.[1] ?? '', Number(/^\w+/.exec(rest)?.[0]));
    default:
      return /^(|XE|TC|TA|RD|SET|ADDIN|HYPERLINK|FORMTEXT|PRIVATE)$/i.test(name) ? '' : `[Field: ${name}]`;
  }
}
