/** Told to keep the original too, the model may write that again in place of its translation. */
import { foldText, languageOf, overlap, type Step } from '@kohana/core';

const LANGUAGES = 'en zh ja ko fr de es ru it pt'.split(' ');
const MOST_SHARED = 0.7;

const nameOf = (code: string, language: string) =>
  new Intl.DisplayNames(language, { type: 'language' }).of(code) ?? code;

export const isUntranslated = (text: string, source: string) => overlap(text, source) > MOST_SHARED;

/** A request that says only into which language. Undefined unless just one is named beside the source's own. */
export function plainRequestIfUntranslated(
  { request, probabilityOf }: Step,
  text: string,
  source: string,
): string | undefined {
  if (probabilityOf('translate') < 0.5 || !isUntranslated(text, source)) return undefined;
  const namesOf = (code: string) => [nameOf(code, 'en'), nameOf(code, 'zh'), nameOf(code, 'zh').replace('语', '文')];
  const [target, rival] = LANGUAGES.filter(
    (code) =>
      code !== languageOf(source, 'en') && namesOf(code).some((name) => foldText(request).includes(foldText(name))),
  );
  return target && !rival ? `Translate the file into ${nameOf(target, 'en')}.` : undefined;
}
