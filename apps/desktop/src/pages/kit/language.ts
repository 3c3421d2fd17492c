import type { Language, Localized } from '@kohana/core/protocol';
import { create } from 'zustand';

export const systemLanguage = (): Language => (/^zh/i.test(navigator.language) ? 'zh' : 'en');

/** The root draws anew when this changes; only a memoised component needs to call it too. */
export const useLanguage = create<Language>(systemLanguage);

export function setLanguage(choice: Language | 'system'): void {
  useLanguage.setState(choice === 'system' ? systemLanguage() : choice, true);
  document.documentElement.lang = locale();
}

export function locale(): string {
  return t('zh-CN', 'en');
}

export function t(zh: string, en: string): string {
  return useLanguage.getState() === 'zh' ? zh : en;
}

export function pick(text: Localized): string {
  return text[useLanguage.getState()];
}
