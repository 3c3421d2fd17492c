import { describe, expect, test, vi } from 'vitest';
import { unsure } from '../../../test/support/scripted-reader.ts';
import { figurePassedOver } from '../src/files/evidence.ts';
import { readsAsAtEnd } from '../src/files/leanings.ts';
import { heldToLedger, ledgerFor } from '../src/files/ledger.ts';
import { askIfListedAreMeant } from '../src/files/listed-files.ts';
import { nameToRespell } from '../src/files/respelling.ts';
import { withFigureAsGiven } from '../src/files/shift.ts';
import { withTitleIfMeant } from '../src/files/title.ts';
import { dayForWeekdayIn } from '../src/files/weekday.ts';
import { spansIn } from '../src/files/working.ts';
import { after } from './reader-turn.ts';
import { run } from './table-steps.ts';

const choicesOf = ({ cards }) => cards.at(-1).data.choices;

describe('a request that is asked about twice', () => {
  const files = { '随笔1.md': '# 雨\n下了一天。\n', '随笔2.md': '# 夜\n', '随笔3.md': '# 书\n旧的好。\n' };
  const numberOf = (turn, fits) => String(choicesOf(turn).findIndex(fits) + 1);

  test('keeps the file that was chosen once the step is chosen too', async () => {
    const says = ['delete', '随笔1.md', ',', '随笔2.md', ',', 'yes', 'yes', 'yes', 'one'];
    const { k, turn } = await after('删掉没写正文的那篇随笔', files, says);
    k.says.push('part');
    const second = await k.send(numberOf(turn, ({ path, others }) => path === '随笔2.md' && !others));
    await k.send(numberOf(second, ({ effect }) => effect === 'delete'));
    expect(() => k.read('随笔2.md')).toThrow();
    expect(k.read('随笔1.md')).toBe(files['随笔1.md']);
  });
});

describe('a figure or a day is held to the text', () => {
  test.each([
    ['票价 520元', '票价 550元', '手滑 是560', '票价 560元'],
    ['票价 520元', '票价 620元', '涨100，别写成720', '票价 620元'],
    ['票价 520元', '票价 416元', '打八折，原价520', '票价 416元'],
  ])('%s, rewritten as %s for "%s"', (old, line, request, held) => {
    expect(withFigureAsGiven(old, line, request)).toBe(held);
  });

  test('a sum takes the amounts that have the words of the request, and no house numbers', async () => {
    const meant = ['2栋小何 梨2箱', '7栋阿芳 梨5箱', '1栋彭叔 梨1箱 桃4箱'].map((line) => line.replace('梨', '香梨'));
    const step = { request: '香梨一共几箱' };
    expect(await heldToLedger(step, '2 + 7 + 1', { texts: [meant.join('\n')], meant })).toBe('2 + 5 + 1');
  });

  test('two offers keep their prices, where the request has a word of the line that they share', async () => {
    const texts = ['House move, 1 day\nFee 900\n', 'House move, 1 day\nCost 700\n'];
    const step = {
      request: 'which move is cheaper',
      choose: async (_p, _q, all) => all.map((one) => +(one === 'move;')),
    };
    expect((await ledgerFor(step, texts)).texts).toEqual(texts);
  });

  test('a weekday is that of the day in the note', async () => {
    const note = 'File a.txt:\n读书会 2025年3月8日\n体检 2025年4月2日';
    expect(await dayForWeekdayIn({ request: '读书会那天是星期几' }, note)).toBe('2025-03-08');
    expect(await dayForWeekdayIn({ request: '读书会是几号' }, note)).toBeUndefined();
    expect(await dayForWeekdayIn({ request: '读书会那天是星期几' }, 'File a.txt:\n读书会 3月8日')).toBeUndefined();
  });

  test('calendar days are days', () => {
    expect(spansIn('within 21 calendar days, 或15个自然日')).toEqual(['21 day', '15 day']);
  });

  test('one character tells the line that an answer has passed over', () => {
    const material = ['File a.txt:\n3号棚 浇了水\n7号棚 发现蚜\n5号棚 通了风'];
    expect(figurePassedOver('是5号棚。', material, '生蚜的是哪个棚').line).toBe('7号棚 发现蚜');
    expect(figurePassedOver('是7号棚。', material, '生蚜的是哪个棚')).toBeUndefined();
  });
});

describe('a change to a text', () => {
  test('a character that is spelled out finds the name that has its sound', () => {
    expect(nameToRespell('校对：雍启鸣', '名字打错了，是光明的明')).toMatchObject({ old: '启鸣', fresh: '启明' });
  });

  test('a new title that went over words of the body goes into the heading', async () => {
    const [before, edited] = ['# 无题\n外婆在烧火。\n', '# 无题\n灶火在烧火。\n'];
    const stepSaying = (chances) => ({ request: '写外婆那篇，换成“灶火”', choose: async () => chances });
    expect(await withTitleIfMeant(stepSaying([1, 0]), before, edited)).toBe('# 灶火\n外婆在烧火。\n');
    expect(await withTitleIfMeant(stepSaying([0.5, 0.5]), before, edited)).toBe(edited);
  });

  test('the very end is not the top', async () => {
    expect(await readsAsAtEnd('日程最后头添一项')).toBe(true);
    expect(await readsAsAtEnd('日程最前头添一项')).toBe(false);
  });

  test('an entry that went into the wrong one of two like lists is refiled by the word that tells them apart', async () => {
    const files = { '周六歌单.txt': '橄榄树\n', '周日歌单.txt': '童年\n' };
    const { k } = await after('周六歌单添一首送别', files, ['add', 'Add', ' 送别\n']);
    expect(k.read('周六歌单.txt')).toContain('送别');
    k.says.push('correct', 'Add', ' 送别\n');
    await k.send('不好意思，应该放周日的，周六那边不要');
    expect([k.read('周六歌单.txt'), k.read('周日歌单.txt')]).toEqual(['橄榄树\n', '童年\n送别\n']);
  });
});

describe('a change to a table', () => {
  const orders = { 'a.csv': '客人,花,数量\n邱万山,玫瑰,11\n左青,百合,6\n' };
  const setting = (statement) => `Do: set value\nUPDATE t SET ${statement};`;

  test('a figure goes into the column of figures', async () => {
    const { text } = await run(
      'edit',
      '左青的改成19枝',
      setting("[花] = '19' WHERE [客人] = '左青'"),
      orders,
      'set value',
    );
    expect(await text('a.csv')).toContain('左青,百合,19');
  });

  test("a column that is said of one row's, by a familiar name, is not renamed", async () => {
    const script = [setting("[花] = '茉莉' WHERE [客人] = '邱万山'"), 'Do: rename column\nColumn: 花\n'];
    const { text } = await run('edit', '老邱的花改成茉莉', script, orders, 'rename column');
    expect(await text('a.csv')).toContain('客人,花,数量\n邱万山,茉莉,11');
  });

  test('a cell that the request spells out is set, where the model would empty another', async () => {
    const rota = { 'a.csv': '日期,白班,夜班\n3月4日,詹敏,卓雅\n3月5日,詹敏,米兰\n' };
    const script = setting("[白班] = NULL WHERE [日期] = '3月5日'");
    const { text } = await run('edit', '5号夜班换成卓雅', script, rota, 'set value');
    expect(await text('a.csv')).toContain('3月5日,詹敏,卓雅');
  });

  test('a cell is not emptied where the request gives its new amount', async () => {
    const stock = { 'a.csv': '材料,数量\n乳胶,7桶\n合页,40个\n' };
    const { text } = await run(
      'edit',
      '乳胶改成3桶',
      setting("[数量] = NULL WHERE [材料] = '乳胶'"),
      stock,
      'set value',
    );
    expect(await text('a.csv')).toContain('乳胶,3桶');
  });

  test('no columns change places for a request about one row', async () => {
    const walks = { 'a.csv': 'dog,day\nPip,Monday\nMajor,Tuesday\n' };
    const script = 'Do: swap columns\nColumn: day\nWith: dog\n';
    const { text } = await run('edit', 'switch Major to wednesday', script, walks, 'swap columns');
    expect(await text('a.csv')).toContain('dog,day');
  });

  test('a total is not held to the rows that repeat', async () => {
    const sql = 'SELECT SUM(数量) FROM a WHERE 客人 IN (SELECT 客人 FROM a GROUP BY 客人 HAVING COUNT(*) > 1);';
    expect((await run('calculate', '加起来一共多少枝', sql, orders)).reply).toContain('17');
  });
});

describe('whole files', () => {
  test('a name ends at the colon before what the file is to say', async () => {
    const says = ['write', 'dog sitter: walk at 7, feed at 6', 'Walk at 7, feed at 6.'];
    const { names } = await after('start a file called dog sitter: walk at 7, feed at 6', {}, says);
    expect(names).toEqual(['dog sitter.md']);
  });

  test.each([
    ['copy', 'translate', 'make a copy of sign.txt'],
    ['move', 'join', '甲和乙放一个里'],
    ['join', 'move', '甲和乙放一个里'],
  ])('%s is asked about where %s has a chance', async (label, other, message) => {
    const files = { 'sign.txt': 'Closed\n', '甲.txt': '一\n', '乙.txt': '二\n' };
    const { tree, turn } = await after(message, files, [unsure({ [label]: 0.45, [other]: 0.55 })]);
    expect(tree).toEqual(files);
    expect(choicesOf(turn).map((one) => one.label)).toEqual(expect.arrayContaining([label, other]));
  });

  test('the files that a record marks are offered before the record itself', async () => {
    const askWhich = vi.fn();
    const step = {
      label: 'move',
      request: '照着记录，把已录用的移走',
      facts: { files: ['记录.csv', '诗/霜降.txt', '诗/小满.txt', '诗/大寒.txt'].map((path) => ({ path })) },
      peek: async () => '篇名,结果\n霜降,已录用\n小满,等消息\n大寒,已录用\n',
      choose: async (_prompt, _question, all) => all.map((one) => Number(one === '已录用;')),
      askWhich,
    };
    await askIfListedAreMeant(step, { path: '记录.csv' });
    expect(askWhich).toHaveBeenCalledWith([
      { label: 'move', path: '诗/霜降.txt', others: ['诗/大寒.txt'] },
      { label: 'move', path: '记录.csv' },
    ]);
  });
});
