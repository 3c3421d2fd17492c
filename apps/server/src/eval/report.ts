import type { Result } from './attempt.ts';
import { KINDS, type Task } from './task.ts';

const HEADINGS = ['', 'passed', 'false done', 'wrong claim', 'steps', 'tokens in', 'tokens out', 'seconds'];

function rowOf(name: string, results: Result[]): string[] {
  const count = (test: (result: Result) => boolean) => String(results.filter(test).length);
  const mean = (value: (result: Result) => number, digits: number) =>
    (results.reduce((sum, result) => sum + value(result), 0) / results.length).toFixed(digits);
  return [
    name,
    `${count(({ passed }) => passed)}/${results.length}`,
    count(({ falseDone }) => falseDone),
    count(({ wrongClaim }) => wrongClaim),
    mean(({ steps }) => steps, 1),
    mean(({ tokens }) => tokens.input, 0),
    mean(({ tokens }) => tokens.output, 0),
    mean(({ seconds }) => seconds, 1),
  ];
}

/** A table by kind, language and split. Steps, tokens and seconds are means over the tasks. */
export function reportOf(tasks: Task[], results: Map<string, Result>): string {
  const groups: [string, (task: Task) => boolean][] = [
    ...KINDS.map((kind): [string, (task: Task) => boolean] => [kind, (task) => task.kind === kind]),
    ['English', (task) => task.language === 'en'],
    ['Chinese', (task) => task.language === 'zh'],
    ['tuning', (task) => !task.aside],
    ['set aside', (task) => task.aside],
    ['all', () => true],
  ];
  const rows = groups.flatMap(([name, belongs]) => {
    const group = tasks.filter(belongs).flatMap(({ id }) => results.get(id) ?? []);
    return group.length > 0 ? [rowOf(name, group)] : [];
  });
  const line = (cells: string[]) =>
    cells.map((cell, column) => (column ? cell.padStart((HEADINGS[column]?.length ?? 0) + 2) : cell.padEnd(10)));
  return `${[HEADINGS, ...rows].map((cells) => line(cells).join('')).join('\n')}\n`;
}
