// Tells whether the system, or a text, is in Chinese or English.

import type { Language } from '../../protocol/index.ts';

/** A character class's inside: Han, kana and Hangul. */
export const CJK = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}';

/** An app started from the Dock has no LANG, so the shell passes KOHANA_LOCALE. */
export function systemLanguage(): Language {
  const { KOHANA_LOCALE, LC_ALL, LC_MESSAGES, LANG } = process.env;
  const locale = KOHANA_LOCALE || LC_ALL || LC_MESSAGES || LANG || Intl.DateTimeFormat().resolvedOptions().locale;
  return /^zh/i.test(locale) ? 'zh' : 'en';
}

/** A Chinese file name in an English sentence, or the other way round, does not change the answer. */
export function languageOf(text: string, fallback: Language): Language {
  const sample = text.slice(0, 2000);
  const han = sample.match(/\p{sc=Han}/gu)?.length ?? 0;
  const words = sample.match(/[a-z]{2,}/gi)?.length ?? 0;
  if (han + words === 0) return fallback;
  return han > words ? 'zh' : 'en';
}
