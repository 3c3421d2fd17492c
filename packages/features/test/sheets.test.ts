import { join } from 'node:path';
import { readDocument } from '@kohana/documents';
import { expect, test } from 'vitest';
import { workbench } from '../../tools/test/workbench.ts';
import { createSheetSteps } from '../src/sheets/index.ts';

const MARKS = '姓名,班级,分数\n张三,一班,90\n李四,二班,缺考\n王五,一班,71\n';

/** Runs the step for a label over the real tools. The model follows `script`; with several, one for each query. `answer` is its yes or no. */
async function run(label, request, script, files = { '成绩.csv': MARKS }, answer = 'no') {
  const k = await workbench(files);
  const [scripts, replies, questions] = [[script].flat(), [], []];
  const facts = Object.keys(files).map((path) => ({ path, named: 1, score: 3 }));
  const step = {
    label,
    request,
    probabilityOf: (other) => Number(other === label),
    facts: { files: facts, likely: facts },
    turn: {
      text: request,
      language: 'zh',
      attachments: [],
      notes: [],
      model: async () => ({ info: { constraints: ['grammar'] } }),
      reply: (text) => replies.push(text),
      call: async ([call]) => [await k.use(call.name, call.arguments)],
    },
    pickFiles: async ({ most }) => facts.slice(0, most),
    read: (path) => readDocument(join(k.workspace, path)),
    choose: async (_prompt, _question, choices, said) =>
      choices.map((choice) => Number(said ? scripts[0].startsWith(said + choice) : choice === answer)),
    async complete(_prompt, question) {
      questions.push(question);
      return { text: scripts.length > 1 ? scripts.shift() : scripts[0], reason: 'stop' };
    },
  };
  const end = await createSheetSteps(undefined)
    .steps.find(({ labels }) => label in labels)
    .run(step);
  return { end, reply: replies.join('\n'), questions, text: async (path) => (await step.read(path)).text };
}

test('a question is answered by code, with what was counted, after one retry', async () => {
  const tries = ["SELECT AVG(分数) FROM 成绩 WHERE 班级 = '1班';", "SELECT AVG(分数) FROM 成绩 WHERE 班级 = '一班';"];
  const { reply, questions } = await run('ask', '一班平均多少', tries);
  expect(questions[1]).toContain("No row has '1班' in 班级. It has: 一班, 二班");
  expect(reply).toMatch(/^分数的平均：\*\*80.5\*\*\n\n算法：.*班级 = '一班'.*符合的有 2 行（第 2, 4 行）/);
});

test('a file that is not a table is passed on', async () => {
  for (const label of ['ask', 'edit']) expect((await run(label, '改一下', '', { 'a.md': 'x' })).end).toBe('pass');
});

test('changes are made one after another', async () => {
  const script = [
    'Do: set value\nWhere: 姓名\nIs: =\nValue: 李四\nColumn: 分数\nTo: 95',
    'Do: delete rows\nWhere: 分数\nIs: lowest',
    'Do: add row\n姓名: 赵六\n班级: -\n分数: 92',
    'Do: sort\nColumn: 分数\nOrder: descending',
    'Do: nothing more\n',
  ];
  const { text } = await run('edit', '李四补考 95，去掉最低的，加上赵六 92，再排个序', script.join('\n'));
  expect(await text('成绩.csv')).toBe('姓名,班级,分数\n李四,二班,95\n赵六,,92\n张三,一班,90\n');
});

test('rows of a table can be saved as a new workbook', async () => {
  const { text } = await run('summarize', '一班的另存一张表', [
    'Make: extract\nName: 一班\n',
    "SELECT 姓名, 分数 FROM 成绩 WHERE 班级 = '一班'",
  ]);
  expect(await text('一班.xlsx')).toBe('[Sheet: Sheet1]\n姓名,分数\n张三,90\n王五,71');
});

test('a new workbook never takes the name of a file that is there', async () => {
  const { text } = await run(
    'write',
    '做个 Excel 值日表',
    'Make: table\nName: 值日.xlsx\n| 星期 | 人 |\n| 周一 | 小林 |\n',
    { '值日.xlsx': '' },
  );
  expect(await text('值日 (2).xlsx')).toBe('[Sheet: Sheet1]\n星期,人\n周一,小林');
});

test('dates are shown to the model only for a question about them', async () => {
  const files = { '进货.csv': '日期,斤数\n2026-06-01,3\n2026-06-02,4\n' };
  const shown = async (answer) =>
    (await run('ask', '多少斤', 'SELECT SUM(斤数) FROM 进货;', files, answer)).questions[0].includes('日期');
  expect([await shown('yes'), await shown('no')]).toEqual([true, false]);
});

test('a copy of some rows is an extract, and of all is left to the general step', async () => {
  const script = ['Make: extract\nName: 二班\n', "SELECT 姓名 FROM 成绩 WHERE 班级 = '二班'"];
  const { text } = await run('copy', '二班的拷到新表', script, undefined, 'yes');
  expect(await text('二班.xlsx')).toBe('[Sheet: Sheet1]\n姓名\n李四');
  expect((await run('copy', '备份一下', '')).end).toBe('pass');
});
