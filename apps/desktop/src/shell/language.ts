import { app } from 'electron';

export function systemLocale(): string {
  return process.env.KOHANA_LOCALE || (app.getPreferredSystemLanguages()[0] ?? 'en');
}

export function t(zh: string, en: string): string {
  return /^zh/i.test(systemLocale()) ? zh : en;
}
