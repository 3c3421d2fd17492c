import highlighter from 'highlight.js/lib/common';

/** HTML in which all of `code` is escaped, or nothing for a language that is not known. */
export function highlight(code: string, language: string): string | undefined {
  if (!highlighter.getLanguage(language)) return undefined;
  return highlighter.highlight(code, { language, ignoreIllegals: true }).value;
}
