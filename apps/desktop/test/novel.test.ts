import { expect, test } from 'vitest';
import { expectAccessible, openWindow, send } from '../../../test/support/browser.ts';
import { startKohana } from '../../../test/support/kohana.ts';
import { SHORT_STORY } from '../../../test/support/manuscript.ts';

test('a writer opens a book, asks where, retries and accepts a draft, and has a chapter reviewed', async (context) => {
  const replies = [
    '天还没亮，她就走了。',
    '天亮时，雨停了。',
    '再写的一段不想要。',
    '“他的左手少了一根手指”与“沈舟十指交叉放在桌上”矛盾。',
  ];
  const k = await startKohana({ files: { '书.txt': SHORT_STORY }, replies });
  const page = await openWindow(context, k, { language: 'zh' });
  const button = (name) => page.getByRole('button', { name, exact: true });

  await send(page, '/novel open 书.txt');
  await button('小说 · 续写').waitFor();
  await send(page, '玉佩第一次出现在哪章');
  await page.locator('blockquote', { hasText: '递给她一块玉佩' }).getByText('第一章 渡口').waitFor();

  await send(page, '写到天亮');
  await button('重写').click();
  await page.locator('p', { hasText: '天亮时，雨停了。' }).waitFor();
  await page
    .getByRole('button', { name: /参考了.*正文的结尾/ })
    .last()
    .click();
  await page.locator('.novel-excerpt', { hasText: '一句话也没有说' }).waitFor();
  await button('修改').click();
  await page.getByRole('textbox', { name: '草稿' }).fill('天亮时，雨终于停了。');
  await page.reload();
  await page.getByRole('textbox', { name: '草稿' }).waitFor();
  await expectAccessible(page);
  expect(k.read('书.txt')).toBe(SHORT_STORY);
  await page.getByRole('textbox', { name: '草稿' }).fill('天亮时，雨总算停了。');
  await send(page, '/novel accept');
  await page.getByText('已写入 书.txt', { exact: true }).waitFor();

  await send(page, '继续');
  await button('放弃').click();
  await expect.poll(() => page.getByText('已放弃').count()).toBe(2);
  expect(k.read('书.txt')).toBe(`${SHORT_STORY}天亮时，雨总算停了。\n`);

  await button('还是采纳它').last().click();
  await expect.poll(() => k.read('书.txt')).toContain('再写的一段不想要。');

  await button('小说 · 续写').click();
  await page.getByRole('menuitemradio', { name: /审稿/ }).click();
  await button('小说 · 审稿').waitFor();
  await send(page, '看看第三章');
  await page.locator('.novel-quotations li', { hasText: '左手' }).getByText('第二章 客栈').waitFor();
  await page.locator('.novel-quotations li', { hasText: '十指' }).getByText('书稿里没有这句').waitFor();

  await page.reload();
  await button('退出小说模式').click();
  await button('小说 · 审稿').waitFor({ state: 'detached' });
});

test('a passage that is selected in the preview is expanded, and replaced in its place', async (context) => {
  const longer = '灯芯爆了一下。沈舟坐在客栈的角落里，慢慢地擦刀。';
  const k = await startKohana({ files: { '书.txt': SHORT_STORY }, replies: [longer] });
  const page = await openWindow(context, k, { language: 'zh' });
  const button = (name) => page.getByRole('button', { name, exact: true });
  await page.locator('.desk').getByRole('button', { name: '书.txt', exact: true }).click();
  await button('作为书稿打开').waitFor();
  await page.locator('.desk-plain').evaluate(({ firstChild: text }) => {
    const start = text.data.indexOf('沈舟在客栈里擦刀');
    getSelection().setBaseAndExtent(text, start, text, start + 8);
  });
  await button('扩写这段').click();
  await button('替换原文').click();
  await expect.poll(() => k.read('书.txt')).toBe(SHORT_STORY.replace('沈舟在客栈里擦刀。', longer));
});
