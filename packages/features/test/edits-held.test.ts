import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startReader } from '../../../test/support/scripted-reader.ts';
import { withExactCopies, withoutOwnYears } from '../src/files/exact-copies.ts';
import { requestFor } from '../src/files/own-line.ts';
import { plainRequestIfUntranslated } from '../src/files/translation.ts';
import { dateGrammarFor, heldToOffer, withWholeDivided, workingThatGives } from '../src/files/working.ts';

async function edited(message, path, text, says) {
  const k = await startReader({ files: { [path]: text }, says });
  await k.send(message);
  return k.read(path);
}

test.each([
  ['1381234567', '电话13812345678', '13812345678'],
  ['ann.lee@old.org', 'write to ann.lee@example.com', 'ann.lee@example.com'],
  ['13812345679', '13812345678 换成 138 1234 5679', '13812345679'],
  ['13812345670', '13812345678 或 13812345679', '13812345670'],
  ['1250000', '预算1200000', '1250000'],
  ['1234667', '1234567 and 100 more', '1234667'],
  ['202501140002', 'the one after 202501140001', '202501140002'],
  ['bob@example.com', 'tom@example.com', 'bob@example.com'],
])('%s, written from "%s", is %s', (written, seen, copy) => expect(withExactCopies(written, seen)).toBe(copy));

test.each([
  ['2023年1月26日休息', '1月26到2月4号休息', '1月26日休息'],
  ['Closed on 4 May 2023.', 'we are closed on 4 May', 'Closed on 4 May.'],
  ['2027年1月26日休息', '27年1月26号休息', '2027年1月26日休息'],
  ['1949年10月1日成立', '写篇国庆的短文', '1949年10月1日成立'],
])('"%s", written from "%s", keeps only a year that is not made up', (text, seen, kept) =>
  expect(withoutOwnYears(text, seen)).toBe(kept),
);

test('a phone number reaches the file as it was dictated', async () => {
  const says = ['edit', 'Change', '电话：13900001111', ' 电话：1381234578'];
  expect(await edited('card.txt电话改成13812345678', 'card.txt', '联络卡\n电话：13900001111\n', says)).toBe(
    '联络卡\n电话：13812345678\n',
  );
});

test("a line is rewritten without another line's figure in view", () => {
  expect(requestFor('Tea 3', ['Coffee 4'], 'tea is 5 now, coffee 6')).toBe('tea is 5 now');
  expect(requestFor('Tea 3', ['Coffee 4'], 'tea goes up, make it 5')).toBe('tea goes up, make it 5');
});

test('new words go to the line that they are a change of, and not the one pointed at', async () => {
  const says = ['edit', 'Change', 'Monday yoga 6pm', ' Friday yoga 8pm'];
  expect(await edited('in gym.txt Friday yoga is 8pm', 'gym.txt', 'Monday yoga 6pm\nFriday yoga 7pm\n', says)).toBe(
    'Monday yoga 6pm\nFriday yoga 8pm\n',
  );
});

test("a table's row does not take the value that is given for another", async () => {
  const table = (ann, bob) => `| Who | Day | Room |\n|---|---|---|\n| Ann | ${ann} | 4 |\n| Bob | Monday | ${bob} |\n`;
  const says = ['edit', 'Change', '| Ann | Monday | 4 |', ' | Ann | Friday | 9 |', 'Change', ' | Bob | Monday | 9 |'];
  expect(await edited('in rota.md Ann moves to Friday, Bob gets room 9', 'rota.md', table('Monday', 5), says)).toBe(
    table('Friday', 9),
  );
});

test('a wrong change in a long file gives way to a draft of the lines around it', async () => {
  const notes = (from) => Array.from({ length: 60 }, (_, at) => `第${from + at}条 照常办理\n`).join('');
  const card = (address) => `${notes(100)}联络卡\n地址：${address}号\n${notes(200)}`;
  const says = ['edit', 'Change', '联络卡', ' 旧名片', '联络卡\n地址：梧桐街66号\n'];
  expect(await edited('我搬到梧桐街66号了 card.txt还是旧的', 'card.txt', card('桂花路18'), says)).toBe(
    card('梧桐街66'),
  );
});

test.each([
  ['by date', 'lowest', 'Gala 2 May\nFair 19 March\nQuiz 7 April', 'Fair 19 March\nQuiz 7 April\nGala 2 May'],
  ['newest first', 'highest', '2024-12-30 a\n2025-01-02 b\n2023-06-01 c', '2025-01-02 b\n2024-12-30 a\n2023-06-01 c'],
  ['by alphabet', 'alphabet', 'Guests\n1. Zoe\n2. Ann\n3. Max', 'Guests\n1. Ann\n2. Max\n3. Zoe'],
])('a list is sorted %s', async (how, way, before, after) => {
  expect(await edited(`sort list.txt ${how}`, 'list.txt', `${before}\n`, ['edit', way])).toBe(`${after}\n`);
});

test('a title above bare words stays above them', async () => {
  const says = ['edit', 'alphabet', 'title'];
  expect(await edited('sort list.txt', 'list.txt', 'Guests\nZoe\nAnn\nMax\n', says)).toBe('Guests\nAnn\nMax\nZoe\n');
});

test('a changed row that the draft leaves out is not lost', async () => {
  const table = '| Who | Day | Room |\n|---|---|---|\n| Ann | Monday | 4 |\n| Bob | Monday | 5 |\n';
  const says = ['edit', 'Change', '| Ann | Monday | 4 |', ' | Ann | Friday | 4 |', '| Bob | Monday | 9 |'];
  expect(await edited('in rota.md Ann moves to Friday, Bob gets room 9', 'rota.md', table, says)).toContain('| Ann |');
});

test('an item joins the list on the line that is named', async () => {
  const text = 'Tags: soup, winter\nServes: 4\n';
  expect(await edited('add vegan to the tags in recipe.txt', 'recipe.txt', text, ['add', 'Add', ' vegan'])).toBe(
    'Tags: soup, winter, vegan\nServes: 4\n',
  );
});

test('a title and a sentence that are added among sections are a section', async () => {
  const text = '# Flat\n## Keys\nUnder the mat.\n## Bins\nOut on Monday.\n';
  const says = ['add', 'Add', ' Parking', 'Add', ' Use bay 4.'];
  expect(await edited('add a Parking section to guide.md saying Use bay 4.', 'guide.md', text, says)).toBe(
    `${text}## Parking\nUse bay 4.\n`,
  );
});

test.each([
  ['letter, my CV, references', ['job letter.txt', 'job references.txt', ','], 'Dear\nWork\nNames\n'],
  ['letter and resume', ['job resume.txt', 'job letter.txt', 'job letter'], 'Dear\nWork\n'],
  ['letter after resume', ['job resume.txt', 'job letter.txt', 'job resume'], 'Work\nDear\n'],
])('"%s" gives the order of the parts', async (parts, picks, joined) => {
  const files = { 'job letter.txt': 'Dear\n', 'job resume.txt': 'Work\n', 'job references.txt': 'Names\n' };
  const k = await startReader({ files, says: ['join', ...picks, 'pack'] });
  await k.send(`join the job ${parts}, as pack`);
  expect(k.read('pack.txt')).toBe(joined);
});

test('asked which file is meant, the user may take them all', async () => {
  const files = { '打车发票.txt': '已报销\n', '文具发票.txt': '已报销\n', '酒店发票.txt': '未报销\n' };
  const says = ['move', '归档/', '酒店发票.txt', 'Files: 报过的发票\nFolder: 归档', '已报销;'];
  const k = await startReader({ files, says });
  const { choices } = (await k.send('报过的发票扔归档里')).steps.at(-1).data;
  expect(choices.at(-1).text.zh).toBe('以上都是');
  says.push('归档/');
  await k.send(String(choices.length));
  expect(readdirSync(join(k.workspace, '归档')).sort()).toEqual(Object.keys(files));
});

test('an entry that went into the wrong file moves to the one that the correction names', async () => {
  const files = { 'shopping.txt': 'milk\n', 'hardware.txt': 'nails\n' };
  const k = await startReader({ files, says: ['add', 'shopping.txt', 'Add', ' glue'] });
  await k.send('add glue to shopping.txt');
  expect(k.read('shopping.txt')).toBe('milk\nglue\n');
  k.says.push('correct', 'Add', ' glue');
  await k.send('no, I meant hardware.txt');
  expect([k.read('shopping.txt'), k.read('hardware.txt')]).toEqual(['milk\n', 'nails\nglue\n']);
});

test('a member goes under the name of its group', async () => {
  const says = ['add', 'Add', ' 侯宇'];
  expect(await edited('分组.txt把侯宇加到A组', '分组.txt', 'A组\n程亮\n\nB组\n范晴\n', says)).toBe(
    'A组\n程亮\n侯宇\n\nB组\n范晴\n',
  );
});

test('a name is replaced throughout, and keeps its label', async () => {
  const says = ['edit', 'Replace', ' 甲方：星河', ' 星禾'];
  expect(await edited('协议.txt的星河全改成星禾', '协议.txt', '甲方：星河\n星河付款\n', says)).toBe(
    '甲方：星禾\n星禾付款\n',
  );
});

test.each([
  ['六月纪要加一句 散会', '三月纪要.txt', '四月纪要.txt'],
  ['实验四报告加一句 已核对', '实验一报告.txt', '实验二报告.txt'],
])('"%s" changes no other file of the series', async (message, first, second) => {
  const k = await startReader({ files: { [first]: '甲\n', [second]: '乙\n' }, says: ['add', first, 'Add', ' 散会'] });
  const { problem } = await k.send(message);
  expect([problem.code, k.read(first), k.read(second)]).toEqual(['NOTHING_DONE', '甲\n', '乙\n']);
});

test('a text that came back untranslated is asked for in plain words', () => {
  const again = (request, text) => plainRequestIfUntranslated({ request, probabilityOf: () => 1 }, text, '早餐在一楼');
  expect(again('弄份英文的，中文的留着', '早餐在一楼')).toBe('Translate the file into English.');
  expect(again('弄份英文的', 'Breakfast is downstairs')).toBeUndefined();
  expect(again('翻成白话', '早餐在一楼')).toBeUndefined();
});

test('a sum is held to its entries', () => {
  expect(withWholeDivided('360 + (274 / 4) + 56', '营地 360\n食材 274\n炭 56')).toBe('(360 + 274 + 56) / 4');
  expect(withWholeDivided('360 + (274 / 4) + 56', '营地 360\n食材 274 分4份\n炭 56')).toBe('360 + (274 / 4) + 56');
  expect(heldToOffer('1240 + 1240', 'Price: 1240', 'which is cheaper')).toBe('1240');
  expect(heldToOffer('35 * 3', 'Hourly: 35', 'for 3 hours')).toBe('35 * 3');
  expect(dateGrammarFor('2025年3月18日借出，借期30天', '几号到期')).toMatch(/^span ::= \(?"30 day" \| "1 day"/m);
});

test('a day that the model worked out alone stands only where code gets it too', () => {
  const proofOf = (answer) => workingThatGives(answer, '2025年3月18日借出，借期30天', 'zh');
  expect(proofOf('4月17日到期')).toBe('2025年3月18日 + 30 天 = 2025年4月17日星期四');
  expect([proofOf('4月18日到期'), proofOf('2027年4月17日到期')]).toEqual([undefined, undefined]);
});

test("a row for a section's table joins the table, above the text after it", async () => {
  const text = '# Money\nFine.\n# Actions\n| Task | Who |\n|---|---|\n| Nets | Raj |\nSee you.\n';
  const says = ['add', 'Add', ' | Insurance | Dana |'];
  expect(await edited('a row for the actions in notes.md: Insurance, Dana', 'notes.md', text, says)).toBe(
    text.replace('See', '| Insurance | Dana |\nSee'),
  );
});
