/** The eval's table, and which of the two ways it favours. */
import type { Way } from '@kohana/core';
import type { Result } from './attempt.ts';
import type { Task } from './task.ts';

const HEADINGS = ['', 'passed', 'harmed', 'looks done', 'asked', 'median seconds'];

const countOf = (results: Result[], key: 'passed' | 'harmed' | 'looksDone' | 'asked') =>
  results.filter((result) => result[key]).length;

export function medianSeconds(results: Pick<Result, 'seconds'>[]): number {
  const times = results.map(({ seconds }) => seconds).sort((a, b) => a - b);
  return ((times[(times.length - 1) >> 1] ?? 0) + (times[times.length >> 1] ?? 0)) / 2;
}

function rowOf(name: string, results: Result[]): string[] {
  const counts = (['harmed', 'looksDone', 'asked'] as const).map((key) => String(countOf(results, key)));
  return [name, `${countOf(results, 'passed')}/${results.length}`, ...counts, medianSeconds(results).toFixed(1)];
}

export function reportOf(tasks: Task[], results: Map<string, Result>): string {
  const kinds = [...new Set(tasks.map(({ kind }) => kind))];
  const groups: [string, (task: Task) => boolean][] = [
    ...kinds.map((kind): [string, (task: Task) => boolean] => [kind, (task) => task.kind === kind]),
    ['English', (task) => task.language === 'en'],
    ['Chinese', (task) => task.language === 'zh'],
    ['tuning', (task) => !task.isBlind],
    ['blind', (task) => task.isBlind],
    ['all', () => true],
  ];
  const rows = groups.flatMap(([name, belongs]) => {
    const group = tasks.filter(belongs).flatMap(({ id }) => results.get(id) ?? []);
    return group.length > 0 ? [rowOf(name, group)] : [];
  });
  const line = (cells: string[]) =>
    cells.map((cell, column) => (column ? cell.padStart((HEADINGS[column]?.length ?? 0) + 2) : cell.padEnd(11)));
  return `${[HEADINGS, ...rows].map((cells) => line(cells).join('')).join('\n')}\n`;
}

/** A harmed file weighs as much as three tasks done. Where the two are level, the quicker wins. */
export function betterWay(reader: Result[], loop: Result[]): Way {
  const worth = (results: Result[]) => countOf(results, 'passed') - 3 * countOf(results, 'harmed');
  return (worth(loop) - worth(reader) || medianSeconds(reader) - medianSeconds(loop)) > 0 ? 'loop' : 'reader';
}
