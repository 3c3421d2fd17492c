import { locale, t } from './language.ts';

export function formatBytes(bytes: number): string {
  const units = ['B', 'KB', 'MB', 'GB', 'TB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  const amount = bytes / 1000 ** power;
  return `${amount.toFixed(power > 0 && amount < 10 ? 1 : 0)} ${units[power]}`;
}

export function formatDate(at: number): string {
  const year = new Date(at).getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return new Date(at).toLocaleString(locale(), {
    year,
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
  });
}

export function formatNumber(value: number): string {
  return Math.round(value).toLocaleString('en');
}

export function formatDuration(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (seconds < 60) return `${Math.ceil(seconds)} ${t('秒', 's')}`;
  if (minutes < 60) return `${minutes} ${t('分钟', 'min')}`;
  return `${Math.floor(minutes / 60)} ${t('小时', 'h')} ${minutes % 60} ${t('分钟', 'min')}`;
}

export function baseName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

/** A file manager's "Copy as path" puts quotes around it. */
export function pastedPath(text: string): string {
  return text.trim().replace(/^(["'])(.*)\1$/, '$2');
}
