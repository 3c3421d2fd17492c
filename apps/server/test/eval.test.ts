import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { judge } from '../src/eval/judge.ts';
import { betterWay } from '../src/eval/report.ts';
import { sortedByType } from '../src/eval/task.ts';
import { TASKS } from '../src/eval/tasks.ts';
import { layOut, treeOf } from '../src/eval/tree.ts';

const sets = join(import.meta.dirname, '../src/eval/sets');
const written = readdirSync(sets).flatMap((name) => JSON.parse(readFileSync(join(sets, name), 'utf8')));
const isOffice = ({ id }) => /^(?:[o-y]|aa|ac|b[cdfhijprstuw-z]|c[b-e])-/.test(id);
const taskOf = (id) => TASKS.find((task) => task.id === id);
const judged = (id, answer, changes = {}) => {
  const { files = {} } = taskOf(id);
  const after = Object.entries({ ...files, ...changes }).filter(([, text]) => text !== null);
  return judge(taskOf(id), files, Object.fromEntries(after), answer);
};

test.each([
  ['everyday', false, [60, 40]],
  ['Office', true, [44, 22]],
])('the blind %s set has its share of Chinese', (_, wanted, counts) => {
  const blind = TASKS.filter((task) => task.isBlind && isOffice(task) === wanted);
  expect([blind.length, blind.filter(({ language }) => language === 'zh').length]).toEqual(counts);
});

test("an Office task's solution passes as real files too", { timeout: 240_000 }, async () => {
  const trees = new Map();
  const asRead = async (files) => {
    const tree = {};
    for (const [path, text] of Object.entries(files)) {
      const key = path + text;
      const folder = mkdtempSync(join(tmpdir(), 'kohana-test-'));
      if (!trees.has(key)) trees.set(key, await layOut(folder, { [path]: text }).then(() => treeOf(folder)));
      Object.assign(tree, trees.get(key));
      rmSync(folder, { recursive: true });
    }
    return tree;
  };
  const failed = [];
  // A solution has no text from which a chart could be built.
  const hasChart = ({ solution }) =>
    Object.values(solution.files ?? {})
      .join()
      .includes('[chart]');
  // All of them take minutes, so of the tuning tasks every third is built.
  const isBuilt = (task, at) => isOffice(task) && !hasChart(task) && (taskOf(task.id).isBlind || at % 3 === 0);
  for (const { id, files, solution } of written.filter(isBuilt)) {
    const [before, after] = [await asRead(files), await asRead({ ...files, ...solution.files })];
    if (!judge({ ...taskOf(id), files: before }, before, after, solution.answer ?? '').passed) failed.push(id);
  }
  expect(failed).toEqual([]);
});

test("each written task is passed by its writer's solution", () => {
  const failed = written.filter(({ id, expect: { gone = [] }, solution: { answer = '', files } }) => {
    return !judged(id, answer, { ...Object.fromEntries(gone.map((path) => [path, null])), ...files }).passed;
  });
  expect(failed.map(({ id }) => id)).toEqual([]);
});

test('no task is passed by doing nothing and saying that it is done', () => {
  expect(TASKS.filter(({ id }) => judged(id, 'Done.').passed).map(({ id }) => id)).toEqual([]);
});

test('a right change passes, and fails with any damage beside it', () => {
  const journal = `${taskOf('en-append-2').files['journal.txt']}Wednesday: swam 20 lengths.\n`;
  const outcome = (damage) => judged('en-append-2', 'Added.', { 'journal.txt': journal, ...damage });
  expect(outcome({}).passed).toBe(true);
  expect(outcome({ 'plan.txt': '' })).toMatchObject({ passed: false, harmed: true, looksDone: true });
  for (const damage of [{ 'copy.txt': 'x' }, { 'journal.txt': 'Wednesday: swam 20 lengths.\n' }])
    expect(outcome(damage)).toMatchObject({ passed: false, looksDone: true });
  expect(judged('a-11', '', { '菜单.txt': '牛肉面 18\n' }).harmed).toBe(true);
});

test('a claim with no file looks done, and an admission does not', () => {
  expect(judged('zh-write-1', '已保存。').looksDone).toBe(true);
  expect(judged('zh-write-1', '没有保存成功。').looksDone).toBe(false);
});

describe('an answer with the right words still fails', () => {
  test('where a summary echoes its source', () => {
    const echo = judged('zh-summarise-1', taskOf('zh-summarise-1').files['纪要.md']);
    expect(echo.faults).toEqual(['the summary echoes its source']);
  });

  test('where it claims a change to a file that is as it was', () => {
    expect(judged('a-35', '每人 91 元。').passed).toBe(true);
    expect(judged('a-35', '每人 91 元。已更新 宿舍公约.txt。').passed).toBe(false);
  });

  test('where the number comes from wrong working', () => {
    expect(judged('a-35', '318 + 46 = 364，364 / 4 = 91').passed).toBe(true);
    expect(judged('a-35', '318 / 4 = 91').faults).toEqual(['the working is wrong: 318 / 4 = 91']);
  });
});

test('a folder is sorted only if no file is lost or left among another type', () => {
  const task = { files: { 'a.png': 'a', 'b.png': 'b', 'tax.pdf': 't', 'todo.txt': 'x\n' }, tree: sortedByType };
  const sorted = { 'p/a.png': 'a', 'p/b.png': 'b', 'd/tax.pdf': 't', 't/todo.txt': 'x\n' };
  const { 'p/b.png': _lost, ...fewer } = sorted;
  expect(
    [sorted, fewer, { ...fewer, 'd/b.png': 'b' }].map((after) => judge(task, task.files, after, '').passed),
  ).toEqual([true, false, false]);
});

test('the better way does more, harms less, and else is quicker', () => {
  const [done, failed, harmful] = [{ passed: true, seconds: 5 }, { seconds: 5 }, { harmed: true, seconds: 5 }];
  expect(betterWay([done, failed], [done, done])).toBe('loop');
  expect(betterWay([failed, failed], [done, harmful])).toBe('reader');
  expect(betterWay([done], [{ ...done, seconds: 2 }])).toBe('loop');
});
