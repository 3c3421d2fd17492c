import { namesakesPassedOver } from '@kohana/core';
import { describe, expect, test } from 'vitest';
import { checkedEdit } from '../src/files/checked-edit.ts';
import { meetingCondition } from '../src/files/condition.ts';
import { askIfAnother } from '../src/files/confirm.ts';
import { dueDayIn } from '../src/files/due-day.ts';
import { gapBetween } from '../src/files/gap.ts';
import { ledgerFor } from '../src/files/ledger.ts';
import { whatListsLack } from '../src/files/like-lists.ts';
import { placesIn } from '../src/files/place.ts';
import { supportFor } from '../src/files/support.ts';
import { withTitleIfMeant } from '../src/files/title.ts';
import { dayForWeekdayIn } from '../src/files/weekday.ts';
import { after } from './reader-turn.ts';
import { run } from './table-steps.ts';

const choicesOf = ({ cards }) => cards.at(-1).data.choices;
const takesFirst = async (_prompt, _question, choices) => choices.map((_, at) => Number(at === 0));

describe('a check lets stand what the model got right', () => {
  test('a line is spoken of by a figure and its counting word, and 16号 is not 6号', () => {
    const text = '6号 王家 两瓶\n16号 李家 一瓶';
    expect(supportFor(text, '16号 李家 一瓶', '6号那户划掉').unasked).toEqual([]);
    expect(supportFor(text, '6号 王家 两瓶', '6号那户划掉').unasked).toEqual(['16号 李家 一瓶']);
  });

  test('a line is replaced whole where the draft of the file agrees', async () => {
    const [before, edited] = ['Ana Ruiz\nJunior Clerk\nHolt Ltd\n', 'Ana Ruiz\nOffice Manager\nHolt Ltd\n'];
    const step = {
      label: 'edit',
      request: 'my card should say Office Manager',
      probabilityOf: (label) => Number(label === 'edit'),
      complete: async () => ({ text: edited, reason: 'stop' }),
      turn: { language: 'en' },
    };
    expect(await checkedEdit(step, 'card.txt', before, edited)).toBe(edited);
  });

  test('the first of several top headings has a section of its own', () => {
    const places = placesIn('# 文具\n- 铅笔\n\n# 零食\n- 饼干\n', '文具里加个橡皮', '- 橡皮');
    expect(places.filter(({ isNamedSection }) => isNamedSection).map(({ name }) => name)).toEqual(['under # 文具']);
  });

  test('the section that is asked about keeps its figures', async () => {
    const text = '## 大黄\n每顿80克，一天两顿\n## 雪球\n每顿30克，一天三顿\n## 黑子\n每顿90克，一天两顿';
    const { texts } = await ledgerFor({ request: '雪球一顿喂多少', choose: takesFirst }, [text]);
    expect(texts).toEqual([text]);
  });

  test('a line that is changed to its bare mark goes', async () => {
    const says = ['edit', 'Change', '- 海报：小周', ' -'];
    const { tree } = await after('分工里海报那项不做了', { '分工.md': '- 场地：小吴\n- 海报：小周\n' }, says);
    expect(tree['分工.md']).toBe('- 场地：小吴\n');
  });
});

describe('a file that is only read', () => {
  const isAsked = async (request, path) => {
    let asked = false;
    const step = {
      label: 'review',
      request,
      facts: {},
      peek: async () => 'Rain fell.',
      choose: async () => [0, 1],
      askWhich: () => {
        asked = true;
      },
    };
    await askIfAnother(step, { path, named: 0.5, words: 3 });
    return asked;
  };

  test.each([
    ['is my ending any good', 'novel ending.txt', false],
    ['missed the town hall. gist?', 'town hall notes.txt', false],
    ['gist of the physics notes', 'french notes.txt', true],
    ['what does the garden survey say', 'garden plan.txt', true],
  ])('"%s" is asked about %s: %s', async (request, path, expected) => {
    expect(await isAsked(request, path)).toBe(expected);
  });
});

describe('nothing is lost to a like name or a like step', () => {
  test('a namesake that lacks a word of the request is not deleted with the other', async () => {
    const files = { '课表_高一上.txt': '周一 语文\n', '课表_高一下.txt': '周二 数学\n' };
    const says = ['delete', '课表_高一上.txt', ',', 'yes', 'yes'];
    const { turn, names } = await after('高一上的课表清掉', files, says);
    expect(names).toEqual(Object.keys(files));
    expect(choicesOf(turn).map(({ path }) => path)).toContain('课表_高一上.txt');
  });

  test('files that the request fits alike pass over none', () => {
    const files = ['草稿1.txt', '草稿2.txt'].map((path) => ({ path }));
    expect(namesakesPassedOver(files[0], files, '草稿都删了')).toEqual([]);
  });

  test('a renaming that may be a copy is asked about', async () => {
    const files = { 'budget.txt': 'rent 900\n' };
    const says = ['rename', '+', 'copy'];
    const { turn, names } = await after('take the budget, and rename the twin next year', files, says);
    expect(names).toEqual(['budget.txt']);
    expect(choicesOf(turn).map(({ label }) => label)).toEqual(['copy', 'rename']);
  });

  test('an entry that was taken out in place of another comes back, where a word of the other is given', async () => {
    const files = { '课.txt': '高等数学\n国画入门\n排球\n' };
    const { k } = await after('课里把排球删掉', files, ['remove', 'Remove', '排球']);
    k.says.push('correct', '课里把国画删掉', 'Remove', '国画入门');
    await k.send('搞反了，该去掉的是国画');
    expect(k.read('课.txt')).toBe('高等数学\n排球\n');
  });

  test('of two like files, the change is for the one whose field the request has a word of', async () => {
    const edits = ['Marsh Foods', 'Dale Foods'].map((to, at) => ({
      path: `bill ${at}.txt`,
      before: `To: ${to}\nDue: 1 May`,
      after: `To: ${to}\nDue: 9 May`,
    }));
    const meant = (request) => meetingCondition({ request, choose: takesFirst }, edits);
    expect(await meant('the bill for Dale is due 9 May')).toEqual([edits[1]]);
    expect(await meant('both bills are due 9 May')).toEqual(edits);
  });

  test('a new title that is not in quotes does not replace a line of the text', async () => {
    const step = { request: 'retitle the harbour poem to Tides', choose: takesFirst };
    const [before, edited] = ['# Draft\nThe harbour sleeps.\n', '# Draft\nTides\n'];
    expect(await withTitleIfMeant(step, before, edited)).toBe('# Tides\nThe harbour sleeps.\n');
  });

  test('a row whose status has changed is not deleted', async () => {
    const files = { 'jobs.csv': 'name,status\nAda,collected\nBo,ready\nCy,ready\n' };
    const script = "Do: set value\nUPDATE t SET [status] = 'collected' WHERE [name] = 'Bo';\n";
    const { text } = await run('remove', 'Bo has collected it', script, files, 'delete rows');
    expect(await text('jobs.csv')).toContain('Bo,collected');
  });
});

describe('code works out what the model cannot', () => {
  test('who is in a table and not on a plain list', async () => {
    const texts = [
      ['报名.csv', '姓名,班\n安然,1\n白露,2\n常青,1\n'],
      ['到场.txt', '常青\n安然\n'],
    ];
    expect(await whatListsLack(texts, 'zh')).toEqual(['Only in 报名.csv:\n白露']);
  });

  test('which of two totals is the lower', async () => {
    const sums = ['Sum: 500 + 80\n', 'Sum: 550\n'];
    const step = {
      request: 'which is cheaper',
      probabilityOf: () => 0,
      turn: { language: 'en' },
      complete: async () => ({ text: sums.shift() }),
    };
    const { said } = await gapBetween(step, ['File a.txt:\nhire 500\nfuel 80', 'File b.txt:\nall in 550']);
    expect(said).toContain('Lower: b.txt\nSum: (500 + 80) - 550');
  });

  test('the weekday of a day, beside another whose weekday is given', async () => {
    const note = '- 2025年3月3日（周一）开学\n- 2025年3月20日 家长会';
    expect(await dayForWeekdayIn({ request: '家长会那天是星期几' }, note)).toBe('2025-03-20');
  });

  test('a due day, beside a line that shares only the words of the question', async () => {
    const note = '米酒：2025年4月1日封坛，过20天开\n泡椒：2025年4月9日入坛，过7天能吃';
    expect(await dueDayIn({ request: '米酒哪天能开', choose: takesFirst }, note)).toBe('2025-04-01 + 20 day');
  });

  test('the days between two of a short table are left to the reading of its text', async () => {
    const files = { 'trips.csv': 'place,day\nOslo,2026-05-02\nRome,2026-05-30\n' };
    const request = 'how many days are there between the Oslo trip and the Rome trip';
    expect((await run('calculate', request, 'SELECT day FROM trips;', files)).end).toBe('pass');
  });

  test('a sum of two columns is no percentage', async () => {
    const files = { '订.csv': '码,男,女\nS,1,7\nM,5,2\n' };
    const { reply } = await run('calculate', '男女一共几件', 'SELECT SUM((男 + 女) * 100) FROM 订;', files);
    expect(reply).toContain('**15**');
  });

  test('rows are left out by the word that their cells have', async () => {
    const files = { '课.csv': '课程,学分,结果\n甲,4,通过\n乙,5,不及格\n丙,3,通过\n丁,2,在修\n' };
    const script = "SELECT SUM(学分) FROM 课 WHERE 结果 != '挂' AND 结果 != '在修';";
    const { reply } = await run('calculate', '学分有多少，挂的和在修的不算', script, files, '不及格');
    expect(reply).toContain('**7**');
  });
});
