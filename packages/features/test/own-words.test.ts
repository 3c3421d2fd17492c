import { holdsTerm } from '@kohana/core';
import { describe, expect, test } from 'vitest';
import { clausesLeftOut, standInFor } from '../src/files/details.ts';
import { linePassedOver } from '../src/files/evidence.ts';
import { withExactCopies, withExactNames } from '../src/files/exact-copies.ts';
import { ledgerFor } from '../src/files/ledger.ts';
import { withDayCorrected, withMonth, withTitleQuoted } from '../src/files/new-line.ts';
import { replaceWords } from '../src/files/passages.ts';
import { withDraft } from '../src/files/redraft.ts';
import { withUnit } from '../src/files/swap.ts';
import { withoutOwnFactor, workingThatGives } from '../src/files/working.ts';
import { after } from './reader-turn.ts';
import { run } from './table-steps.ts';

describe('an answer', () => {
  const roles = '门卫：值班在东楼，拿着钥匙\n厨师：值班在食堂，拿着对讲机\n花匠：值班在后院，拿着剪刀\n';

  test('from a neighbouring line is asked for again, with only the line that was asked about', async () => {
    const says = ['ask', ' 在花匠那里，他在后院。', ' 在厨师那里，他在食堂。'];
    const { k, turn } = await after('值班表上对讲机在谁那里', { '值班表.txt': roles }, says);
    expect(turn.answer).toMatch(/^在厨师那里/);
    expect(JSON.stringify(k.model.requests.at(-1).messages)).not.toContain('花匠');
  });

  test.each(['厨师拿着，不是后院的花匠。', '没有写。'])('such as %s stands', (answer) => {
    expect(linePassedOver(answer, [`File a.txt:\n${roles}`], '对讲机在谁那里')).toBeUndefined();
  });

  test('is not proved by a day that the file gives', () => {
    expect(workingThatGives('上次是6月18日，下次7月1日', '5月28日\n6月18日\n隔21天', 'zh')).toBeUndefined();
  });

  test('keeps the rate in view beside the hours', async () => {
    const text = '每小时85元\n周一 2小时\n周三 1小时\n周六 3小时';
    const step = {
      request: '能拿多少',
      choose: async (_prompt, _question, all) => all.map((one) => Number(one === '小时;')),
    };
    expect(await ledgerFor(step, [text])).toMatchObject({ texts: [text], meant: text.split('\n').slice(1) });
  });
});

test.each([
  [withExactCopies('住华阿。', '第二天住华阴'), '住华阴。'],
  [withExactCopies('奶奪八十了', '奶奶过寿'), '奶奶八十了'],
  [withExactCopies('一只小猫和一只小猴跳了', '写一只小猫'), '一只小猫和一只小猴跳了'],
  [clausesLeftOut('谢谢数学老师，找鄢老板', '谢谢您').join(), '找鄢老板'],
  [standInFor(['找鄢老板'], '找鄢老板').takeBack('请找王老板'), '请找鄢老板'],
  [standInFor(['找鄢老板'], '小王找鄢老板').takeBack('小王'), '小王'],
  [withExactCopies('改在周一', '改在周三'), '改在周一'],
  [withExactNames('led by Caitlyn', 'Kaitlyn Caitlin', 'she spells it Caitlin'), 'led by Caitlin'],
  [withExactNames('led by Marian', 'Marian Marion', 'and add Marion'), 'led by Marian'],
  [replaceWords('王磊磊和王磊', '王磊', '王磊磊'), '王磊磊和王磊磊'],
  [withMonth('日期：10月16日', '日期：19日'), '日期：10月19日'],
  [withMonth('日期：10月16日', '日期：11月2日'), '日期：11月2日'],
  [withDayCorrected('周六洗车', '周日，周六没空', '哦不，周日，周六没空'), '周日洗车'],
  [withDayCorrected('周六洗车', '周日洗车打蜡', '周日，还要打蜡'), '周日洗车打蜡'],
  [withTitleQuoted('# 无题', '# 无题', '# 无题\n下雨了', '标题换成《雨夜》'), '# 雨夜'],
  [withUnit({ old: 'Birch', fresh: 'Maple' }, 'now the Maple Room', 'in the Birch Room').old, 'Birch Room'],
  [withUnit({ old: '三', fresh: '五' }, '推到周五', '周三停水').old, '周三'],
  [withoutOwnFactor('(320 + 90) * 3 / 4', '四个人 320 90'), '(320 + 90) / 4'],
  [withoutOwnFactor('(320 + 90) * 3 / 4', '三晚 四个人 320 90'), '(320 + 90) * 3 / 4'],
  [
    ['fry it', 'bakes', 'frying', 'fryer'].map((text) => holdsTerm(text, text[0] === 'b' ? 'baking' : 'frying')).join(),
    'true,true,true,false',
  ],
])('a slip is held to its source: %s', (got, wanted) => {
  expect(got).toBe(wanted);
});

test("a draft's new line follows the line before it, though the draft stops there", () => {
  const [yes, no] = [() => true, () => false];
  const allowed = { mayAdd: yes, mayTouch: yes, mayRemove: no, isDictated: no };
  expect(withDraft('## 厨房\n- 锅\n## 卧室\n- 灯', ['## 厨房', '- 锅', '- 电饭煲'], allowed)).toBe(
    '## 厨房\n- 锅\n- 电饭煲\n## 卧室\n- 灯',
  );
});

describe('a line', () => {
  test('moves to beside another', async () => {
    const files = { '节目单.txt': '开场舞\n相声\n大合唱\n魔术\n' };
    const { k } = await after('节目单改一下顺序 魔术排到相声前面', files, ['edit', 'order', '在相声前面']);
    expect(k.read('节目单.txt')).toBe('开场舞\n魔术\n相声\n大合唱\n');
  });

  test('moves, and a later clause still adds its own', async () => {
    const files = { '节目单.txt': '开场舞\n相声\n魔术\n' };
    const says = ['edit', '.', 'order', '在相声前面', 'edit', 'add', ' 小品'];
    const { k } = await after('节目单里把魔术排到相声前面，最后再加个小品', files, says);
    expect(k.read('节目单.txt')).toBe('开场舞\n魔术\n相声\n小品\n');
  });

  test('that is all of a named section takes its heading with it', async () => {
    const files = { '导游词.md': '# 导游词\n## 南门\n建于明代。\n## 钟楼\n钟楼高二十米。\n' };
    const { k } = await after('导游词里钟楼那一节删了', files, [
      'remove',
      'Remove',
      '钟楼高二十米。',
      'Done',
      'section',
    ]);
    expect(k.read('导游词.md')).toBe('# 导游词\n## 南门\n建于明代。\n');
  });
});

describe('whole files', () => {
  const weeks = { '周报第1周.txt': 'a\n', '周报第2周.txt': 'b\n', '周报第3周.txt': 'c\n' };

  test('all but the one that is named are moved', async () => {
    const { names } = await after('周报除了第3周的，其余收进往期', weeks, ['move', '往期/', 'stays']);
    expect(names).toEqual(['周报第3周.txt', '往期/周报第1周.txt', '往期/周报第2周.txt']);
  });

  test('the one that is named goes, where it is the others that stay', async () => {
    const { names } = await after('第3周的周报删了，别的留着', weeks, ['delete', '周报第3周.txt', ';', 'file']);
    expect(names).toEqual(['周报第1周.txt', '周报第2周.txt']);
  });

  test('are not renamed unasked where the name is to stay', async () => {
    const files = { '散文.md': '# 无题\n天没亮。\n' };
    const { turn, names } = await after('散文改叫灶台，文件名别碰', files, ['rename', 'leave', 'name']);
    expect([names, turn.cards[0].data.choices.map(({ label }) => label)]).toEqual([['散文.md'], ['edit', 'rename']]);
  });

  test('are joined as volumes, whichever the model lists first', async () => {
    const files = { '雾港上篇.txt': '甲\n', '雾港下篇.txt': '乙\n', '账.txt': '丙\n' };
    const { k } = await after('雾港拼一块儿', files, ['join', '雾港下篇.txt', 'earliest', '全文']);
    expect(k.read('全文.txt')).toBe('甲\n乙\n');
  });

  test('are joined in the order of their weekdays', async () => {
    const files = { '周一巡检.txt': '甲\n', '周二巡检.txt': '乙\n' };
    const { k } = await after('巡检合到一起', files, ['join', '全部']);
    expect(k.read('全部.txt')).toBe('甲\n乙\n');
  });
});

describe('a table', () => {
  const table = '租客,去向,月租,本月\n童欣,遵义,1500,未交\n米磊,安顺,1600,未交\n荣佳,毕节,1700,已交\n';
  const changed = async (request, sql) =>
    (await run('edit', request, `Do: set value\nUPDATE t SET ${sql};`, { 'a.csv': table })).text('a.csv');

  test.each([
    ['米磊标成已交', "[月租] = '已交' WHERE [租客] = '米磊'", '米磊,安顺,1600,已交'],
    ['米磊改去凯里', "[租客] = '米磊' WHERE [去向] = '凯里'", '米磊,凯里,1600'],
    ['米磊的安顺换成凯里', "[去向] = '凯里' WHERE [租客] = '米磊' AND [本月] = '安顺'", '米磊,凯里,1600'],
    ['米磊换到1800', "[租客] = '荣佳' WHERE [租客] = '米磊'", '米磊,安顺,1800'],
    ['老荣的改成1900', "[月租] = 1900 WHERE [租客] = '荣佳'", '荣佳,毕节,1900'],
  ])('takes the words of %s where they belong', async (request, sql, row) => {
    expect(await changed(request, sql)).toContain(row);
  });

  test('is asked only about the shift that is spoken of', async () => {
    const files = { '排班.csv': '日期,白班,夜班\n周一,郝佳,邬敏\n周二,邬敏,郝佳\n' };
    const sql = "SELECT 日期 FROM 排班 WHERE 白班 = '郝佳' AND 夜班 = '郝佳';";
    expect((await run('ask', '郝佳哪天上夜', sql, files)).reply).toContain('周二');
  });

  test('loses no row where two readings of a status disagree', async () => {
    const files = { 'a.csv': '书名,状态\n甲,已售\n乙,在售\n丙,已售\n丁,在售\n' };
    const deleting = run(
      'remove',
      '卖掉的清了',
      "Do: delete rows\nDELETE FROM t WHERE [状态] = '在售';",
      files,
      '已售',
    );
    await expect(deleting).rejects.toThrow(/在售.*已售/);
  });

  test.each([
    ['一节65，邵敏该拿多少', "SELECT SUM(节数) FROM 记录 WHERE 老师 = '邵敏' AND 节数 = 65;", /\*\*455\*\*/],
    ['谁带过美术', "SELECT 老师 FROM 记录 WHERE 课 = '美术、音乐';", /邵敏.*康磊/s],
    ['回执还差谁的', "SELECT 老师 FROM 记录 WHERE 回执 = '未交' AND 缴费 = '未缴';", /邵敏.*康磊/s],
  ])('answers %s', async (request, sql, answer) => {
    const files = {
      '记录.csv': '老师,节数,课,回执,缴费\n邵敏,3,美术,未交,已缴\n康磊,2,美术、音乐,未交,未缴\n邵敏,4,体育,已交,未缴\n',
    };
    expect((await run('ask', request, sql, files)).reply).toMatch(answer);
  });
});
