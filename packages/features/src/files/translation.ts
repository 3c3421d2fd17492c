/** Holds a translation to its source. */
import {
  CHINESE_NUMBER,
  daysIn,
  foldText,
  languageOf,
  MONTH_PATTERN,
  MONTHS,
  numberOf,
  overlap,
  type Step,
  WEEKDAY,
  WEEKDAYS,
  weekdaysIn,
} from '@kohana/core';

const LANGUAGES = 'en zh ja ko fr de es ru it pt'.split(' ');
const MOST_SHARED = 0.7;
const ENGLISH_DAY = new RegExp(
  `\\b(?:(?:${MONTH_PATTERN})\\.? \\d\\d?(?!\\d)|\\d\\d?(?:st|nd|rd|th)? (?:of )?(?:${MONTH_PATTERN})\\b)`,
  'gi',
);

const nameOf = (code: string, language: string) =>
  new Intl.DisplayNames(language, { type: 'language' }).of(code) ?? code;

const namesOf = (code: string) => [nameOf(code, 'en'), nameOf(code, 'zh'), nameOf(code, 'zh').replace('语', '文')];

/** The languages that a request names, beside that of its source. */
export const otherLanguagesIn = (request: string, source: string) =>
  LANGUAGES.filter(
    (code) =>
      code !== languageOf(source, 'en') && namesOf(code).some((name) => foldText(request).includes(foldText(name))),
  );

const isUntranslated = (text: string, source: string) => overlap(text, source) > MOST_SHARED;

/**
 * Told to keep the original too, the model may write that again. This is then a request that says only into which
 * language, where just one is named beside the source's own.
 */
export function plainRequestIfUntranslated(
  { request, probabilityOf }: Step,
  text: string,
  source: string,
): string | undefined {
  if (probabilityOf('translate') < 0.5) return undefined;
  const [target, rival] = otherLanguagesIn(request, source);
  // It may also reword the original, which the script then shows.
  const isInOtherScript = (target === 'en' || target === 'zh') && languageOf(text, target) !== target;
  return target && !rival && (isInOtherScript || isUntranslated(text, source))
    ? `Translate the file into ${nameOf(target, 'en')}.`
    : undefined;
}

/** The model takes 周四, the fourth day, for Wednesday. Where a translation names as many weekdays as its source, they are the source's. */
function withWeekdaysOf(source: string, text: string): string {
  // The model may go on to give the original too.
  const isOwn = (name: string) => languageOf(name, 'en') !== languageOf(source, 'en');
  const names = text.match(WEEKDAY) ?? [];
  const [meant, written] = [weekdaysIn(source), weekdaysIn(text).filter((_, at) => isOwn(names[at] ?? ''))];
  // Sentences may come in another order, so only a day that the source lacks is changed.
  const missing = meant.filter((day) => !written.includes(day));
  if (meant.length !== written.length) return text;
  return text.replace(WEEKDAY, (name) => {
    if (!isOwn(name)) return name;
    const day = meant.includes(written.shift() ?? 0) ? undefined : missing.shift();
    return day === undefined ? name : (WEEKDAYS[/[a-z]/.test(name) ? 'en' : 'zh'][day] ?? name);
  });
}

/** It takes 一月十日 for the tenth of October. The month of a day that the source has once is the source's. */
function withMonthsOf(source: string, text: string): string {
  const meant = daysIn(source.replace(new RegExp(CHINESE_NUMBER, 'g'), (number) => String(numberOf(number))));
  return text.replace(ENGLISH_DAY, (written) => {
    const [day = ''] = daysIn(written);
    const [same, second] = meant.filter((one) => one.slice(3) === day.slice(3));
    const month = same && !second && same !== day && MONTHS.en[Number(same.slice(0, 2)) - 1];
    return month ? written.replace(new RegExp(`\\b(?:${MONTH_PATTERN})\\b`, 'i'), month) : written;
  });
}

export const withDaysOf = (source: string, text: string) => withMonthsOf(source, withWeekdaysOf(source, text));
