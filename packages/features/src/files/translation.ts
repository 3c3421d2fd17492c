/** Told to keep the original too, the model may write that again in place of its translation. */
import { foldText, languageOf, overlap, type Step } from '@kohana/core';

const LANGUAGES = 'en zh ja ko fr de es ru it pt'.split(' ');
const MOST_SHARED = 0.7;

const nameOf = (code: string, language: string) =>
  new Intl.DisplayNames(language, { type: 'language' }).of(code) ?? code;

const isUntranslated = (text: string, source: string) => overlap(text, source) > MOST_SHARED;

/** A request that says only into which language. Undefined unless just one is named beside the source's own. */
export function plainRequestIfUntranslated(
  { request, probabilityOf }: Step,
  text: string,
  source: string,
): string | undefined {
  if (probabilityOf('translate') < 0.5) return undefined;
  const namesOf = (code: string) => [nameOf(code, 'en'), nameOf(code, 'zh'), nameOf(code, 'zh').replace('语', '文')];
  const [target, rival] = LANGUAGES.filter(
    (code) =>
      code !== languageOf(source, 'en') && namesOf(code).some((name) => foldText(request).includes(foldText(name))),
  );
  // It may also reword the original, which the script then shows.
  const isInOtherScript = (target === 'en' || target === 'zh') && languageOf(text, target) !== target;
  return target && !rival && (isInOtherScript || isUntranslated(text, source))
    ? `Translate the file into ${nameOf(target, 'en')}.`
    : undefined;
}
