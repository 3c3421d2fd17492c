import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectAccessible, goToSettings, openWindow, send } from '../../../../test/support/browser.ts';
import { tempFolder } from '../../../../test/support/folders.ts';
import { pictureOf, startKimi } from '../../../../test/support/kimi-server.ts';
import { call, lastMessage, startKohana } from '../../../../test/support/kohana.ts';
import { button, choose, clipboard, composer, ended, lastTurn, textOf } from './window.ts';

const inChinese = (context, k) => openWindow(context, k, { language: 'zh' });
const typed = (page) => expect.poll(() => composer(page).inputValue());
const copiedHtml = (page) =>
  page.evaluate(async () => (await (await navigator.clipboard.read())[0].getType('text/html')).text());

test('an answer stays on the screen when Regenerate fails, and its versions can be paged through', async (context) => {
  const k = await startKohana({ replies: ['花岗岩。', { status: 400, text: 'No.' }, '玄武岩。'] });
  const page = await inChinese(context, k);
  await page.getByRole('searchbox').first().fill('花岗岩');
  await send(page, '说一种石头');
  await ended(page);
  await page.locator('.search-hit').waitFor();
  await button(page, '重新生成').click();
  await button(page, '重试').waitFor();
  await textOf(lastTurn(page)).toContain('花岗岩。');
  await button(page, '重试').click();
  await textOf(lastTurn(page)).toMatch(/玄武岩.*3 \/ 3/s);
  for (const _ of [1, 2]) await button(page, '上一个版本').click();
  await expectAccessible(page);
  await button(page, '从这个版本继续').click();
  await button(page, '重新生成').waitFor();
  await textOf(lastTurn(page)).toMatch(/花岗岩.*1 \/ 3/s);
});

test('Stop offers the write that was under way and returns queued messages, which outlast a change of port', async (context) => {
  const text = call('write', { path: '冬夜.md', content: '雪落在屋檐上。\n灯还亮着。' }).replace(/\]\]>.*/s, '');
  const k = await startKohana({ replies: [{ text, after: 'hang' }] });
  const page = await inChinese(context, k);
  await send(page, '写点东西');
  await textOf(page.locator('.tool-output')).toContain('灯还亮着。');
  for (const message of ['再短一点', '加个标题']) await send(page, message);
  await expect.poll(() => page.locator('.turn-queued').count()).toBe(2);
  await button(page, '停止').click();
  await typed(page).toBe('再短一点\n加个标题');
  await button(page, '保存到工作区').click();
  await expect.poll(() => k.read('冬夜.md')).toBe('雪落在屋檐上。\n灯还亮着。');
  expect(await page.locator('.turn').count()).toBe(1);

  await expect.poll(async () => JSON.stringify(await k.handle('unsent.list'))).toContain('加个标题');
  await k.stopServing();
  const { url, token } = await k.serve({ ports: [0] });
  await page.goto(`${url}/#token=${token}`);
  await button(page, '写点东西').click();
  await typed(page).toBe('再短一点\n加个标题');
  expect(k.host.language).toBe('zh');
});

const HOMEWORK = String.raw`体积是 2*3*4=24，水是 \ce{H2O}。

| 式子 | 编号 |
|---|---|
| $P(A|B)$ | 007 |
| =1+1 | <b> |

\begin{align*}
a &= 1 \\
b &= 2
\end{align*}

$$ ${'x + '.repeat(19)}y = 0 \tag{1}$$`;

test('homework is typeset, a reply copies as rich text, and a table as cells', async (context) => {
  const page = await inChinese(context, await startKohana({ replies: [HOMEWORK] }));
  await send(page, '讲讲');
  await ended(page);
  await expect.poll(() => page.locator('.formula .katex').count()).toBe(4);
  const [last, tag] = await page
    .locator('.katex-html:has(> .katex-tag) > *')
    .evaluateAll((parts) => parts.slice(-2).map((part) => part.getBoundingClientRect().toJSON()));
  expect(tag.left).toBeGreaterThanOrEqual(last.right - 1);
  await button(page, '复制回复').click();
  await clipboard(page).toBe(HOMEWORK);
  const html = await copiedHtml(page);
  for (const part of ['<table', '<math', '2*3*4=24', '&lt;b&gt;', 'mso-number-format']) expect(html).toContain(part);
  await button(page, '复制表格').click();
  await clipboard(page).toBe("式子\t编号\nP(A|B)\t007\n'=1+1\t<b>");
});

test('files are dragged, deleted together, restored and offered as questions, and a folder can be dropped in the chat', async (context) => {
  const k = await startKohana({ files: { '报销.csv': 'a\n1', '笔记.md': 'n', '草稿.md': 'd', '归档/旧.md': 'o' } });
  const page = await inChinese(context, k);
  const row = (name) => button(page.locator('.desk-list'), name);
  const there = (path) => expect.poll(() => existsSync(join(k.workspace, path)));
  await button(page, '算算 报销.csv').waitFor();
  await row('报销.csv').dragTo(row('归档'));
  await there('归档/报销.csv').toBe(true);
  await button(page.locator('.toast'), '撤销').click();
  await there('报销.csv').toBe(true);

  for (const name of ['笔记.md', '草稿.md']) await row(name).click({ modifiers: ['ControlOrMeta'] });
  await expectAccessible(page);
  await button(page.locator('.desk-selection'), '删除').click();
  await there('草稿.md').toBe(false);
  await button(page, '已删除的文件').click();
  await button(page, '恢复 笔记.md').click();
  await there('笔记.md').toBe(true);
  await button(page.getByRole('dialog'), '关闭').click();
  await row('笔记.md').hover();
  await choose(page, '笔记.md 的更多操作', '复制到…');
  await button(page.getByRole('dialog'), '归档').click();
  await button(page, '复制到这里').click();
  await there('归档/笔记.md').toBe(true);

  const session = await page.context().newCDPSession(page);
  const data = {
    items: [],
    files: [tempFolder({ '甲.txt': '1', '里面/乙.txt': '2', '.hidden': '3' })],
    dragOperationsMask: 1,
  };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 600, y: 200, data });
  await expect
    .poll(async () => (await page.locator('.composer .attachment .truncate').allInnerTexts()).sort())
    .toEqual(['乙.txt', '甲.txt']);
});

test('the page says what is sent in place of a limit that cannot be', async (context) => {
  const k = await startKohana({
    replies: ['Yes.'],
    settings: { generation: { context: 8192, maxOutput: 8000, temperature: 0.9 } },
  });
  await k.send('Write me a story');
  expect(k.model.requests[0]).toMatchObject({ max_tokens: 4096, temperature: 0.9 });
  const page = await openWindow(context, k);
  await goToSettings(page, 'Context and sampling');
  await page.getByText('4,096 is what is sent').waitFor();
});

test('the quick window takes text or a picture from the clipboard and copies the result back', async (context) => {
  const kimi = await startKimi({ replies: ['MATHS: no\nWrong words', 'MATHS: no\nRight words'] });
  const k = await startKohana({ replies: ['The meeting moves to Friday.', '错的', '对的'] });
  await k.handle('vision.configure', { baseUrl: kimi.baseUrl, model: 'kimi-k2.6', apiKey: kimi.apiKey });
  await k.handle('vision.agree', { baseUrl: kimi.baseUrl });
  const page = await openWindow(context, k, { language: 'zh', width: 520, height: 560 });
  await page.evaluate(() => navigator.clipboard.writeText('会议改到周五。'));
  await page.goto(new URL('/?quick', page.url()).href);
  await expect.poll(() => page.getByRole('textbox').inputValue()).toBe('会议改到周五。');
  await button(page, '翻译').click();
  await clipboard(page).toBe('The meeting moves to Friday.');
  await expectAccessible(page);

  await page.evaluate(
    async (bytes) => {
      await navigator.clipboard.write([
        new ClipboardItem({ 'image/png': new Blob([new Uint8Array(bytes)], { type: 'image/png' }) }),
      ]);
      window.dispatchEvent(new Event('focus'));
    },
    [...(await pictureOf('#88aacc'))],
  );
  await page.getByText('剪贴板里有一张图片').waitFor();
  await button(page, '解释').click();
  await clipboard(page).toBe('错的');
  await button(page, '重新识别').click();
  await clipboard(page).toBe('对的');
  expect(lastMessage(k.model.requests[2])).toContain('Right words');
});
