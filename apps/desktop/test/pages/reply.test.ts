import { expect, test } from 'vitest';
import { expectAccessible, openWindow, send } from '../../../../test/support/browser.ts';
import { lastMessage, startKohana } from '../../../../test/support/kohana.ts';
import { button, clipboard, composer, ended, held, lastTurn, textOf } from './window.ts';

const RICH = [
  '## 复利',
  '这是**「重点」**：$P(1+r)^n$，从 $5 到 $10。',
  '\\[ x^2 \\]',
  '| a | b |\n|---|--:|\n| one<br>two | 2 |',
  '```python\nreturn "<b>"\n```',
  '- [x] done\n- [ ] not yet',
].join('\n\n');

test('a reply is drawn as Markdown while it streams, and nothing moves when it ends', async (context) => {
  const reply = Object.assign(held(RICH), {
    reasoning: 'First, the formula.',
    delay: 5,
    usage: { prompt_tokens: 2000, completion_tokens: 80 },
  });
  const page = await openWindow(context, await startKohana({ replies: [reply] }), { language: 'zh', height: 520 });
  await send(page, '讲讲复利');
  await page.getByText('not yet').waitFor();
  await page.locator('.hljs-keyword').waitFor();
  await expect.poll(() => page.locator('.katex').count()).toBe(2);
  await page.evaluate(() => document.fonts.ready);
  expect(await page.locator('.markdown strong').innerText()).toBe('「重点」');
  expect(await page.locator('.markdown').innerText()).toContain('从 $5 到 $10。');
  expect(await page.getByRole('cell').allInnerTexts()).toEqual(['one\ntwo', '2']);
  await textOf(page.locator('.status-line')).toContain('正在写');

  const table = await page.locator('table').elementHandle();
  const settled = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await settled();
  const before = await table.boundingBox();
  reply.release();
  await ended(page);
  await settled();
  expect(await table.boundingBox()).toEqual(before);
  await textOf(page.locator('.status-line')).toMatch(/[\d.]+ token\/秒\s+上下文 \d+%/);

  expect(await page.getByText('First, the formula.').count()).toBe(0);
  await button(page, '思考过程').click();
  await page.getByText('First, the formula.').waitFor();
  await button(page, '复制代码').click();
  await clipboard(page).toBe('return "<b>"');
  await button(page, '复制回复').click();
  await clipboard(page).toBe(RICH);
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectAccessible(page);
});

test('text is never active, and a remote image waits to be asked for', async (context) => {
  const k = await startKohana();
  const picture = `https://${new URL(k.model.baseUrl).host}/chart.png`;
  const markup = `<img src="${picture}" onerror="document.title='ran'"><script>document.title='ran'</script>`;
  k.model.replies.push(
    `${markup}\n\n[a](javascript:void(0)) [b](/api/events) $\\href{${picture}}{c}$ $\\includegraphics{${picture}}$\n\n![chart](${picture}) [site](${picture})`,
  );
  const fetched = [];
  const page = await openWindow(context, k, {
    before: (opening) => opening.route(picture, (route) => fetched.push(route.request().url()) && route.abort()),
  });
  await send(page, `Explain ${markup}`);
  await ended(page);
  await page.locator('.katex').first().waitFor();
  expect(await page.locator('.turn :is(img, script)').count()).toBe(0);
  expect(await page.locator('.markdown').innerText()).toContain(markup);
  const links = await page.locator('.turn a').evaluateAll((all) => all.map((a) => `${a.text} ${a.target}`));
  expect(links).toEqual([`${picture} _blank`, 'site _blank']);
  expect(fetched).toEqual([]);
  await button(page, /Load image from 127/).click();
  await expect.poll(() => fetched).toEqual([picture]);
});

test('stop keeps the partial reply; a message typed meanwhile waits its turn', async (context) => {
  const first = held('The first answer.');
  const k = await startKohana({ replies: [first, { text: 'Half of the second', after: 'hang' }] });
  const page = await openWindow(context, k);
  await send(page, 'Question one');
  await page.locator('.markdown').getByText('The first answer').waitFor();
  await send(page, 'Question two');
  await lastTurn(page).getByText('Waiting its turn').waitFor();
  expect(k.model.requests).toHaveLength(1);
  first.release();
  await lastTurn(page).getByText('Half of the second').waitFor();
  await button(page, 'Stop').click();
  await ended(page, 2);
  await textOf(lastTurn(page)).toMatch(/Half of the second\s+Stopped/);
});

test('continue, regenerate, edit and resend, and try again after an error', async (context) => {
  const replies = [
    { text: 'It began', finish: 'length' },
    'and went on.',
    'and ended.',
    { status: 401, text: 'No.' },
    'Rivers flow.',
  ];
  const k = await startKohana({ replies });
  const page = await openWindow(context, k);
  await send(page, 'Tell me about mountains');
  await button(page, 'Continue').click();
  await ended(page, 2);
  await button(lastTurn(page), 'Regenerate').click();
  await lastTurn(page).getByText('and ended.').waitFor();
  expect(await page.locator('.markdown').allInnerTexts()).toEqual(['It began', 'and ended.']);

  await button(page, 'Edit and resend').first().click();
  await page.getByRole('textbox', { name: 'Edit message' }).fill('Tell me about rivers');
  await page.keyboard.press('Enter');
  await textOf(page.getByRole('dialog')).toContain('The turn after it will leave this chat.');
  await button(page.getByRole('dialog'), 'Send again').click();
  await textOf(lastTurn(page).getByRole('alert')).toMatch(/key[\s\S]*Open settings/i);
  await button(page, 'Try again').click();
  await lastTurn(page).getByText('Rivers flow.').waitFor();
  expect(await page.locator('.bubble').allInnerTexts()).toEqual(['Tell me about rivers']);
  expect(lastMessage(k.model.requests.at(-1))).toContain('Tell me about rivers');
});

test('an instant reply is marked and can go to the model; notes and cards are shown', async (context) => {
  const k = await startKohana({ replies: ['Hello from the model.', 'It lists plums.'] });
  const page = await openWindow(context, k);
  await send(page, 'hello');
  await page.getByText('Instant', { exact: true }).waitFor();
  expect(k.model.requests).toHaveLength(0);
  await button(page, 'Ask the model').click();
  await lastTurn(page).getByText('Hello from the model.').waitFor();
  await ended(page);
  expect(await button(page, /sent with it/).count()).toBe(0);

  await page
    .locator('.composer [type=file]')
    .setInputFiles({ name: 'list.txt', mimeType: 'text/plain', buffer: Buffer.from('three plums') });
  await button(page, 'Remove list.txt').waitFor();
  await send(page, 'What does it list?');
  await button(page, '1 note sent with it').click();
  await textOf(lastTurn(page).locator('.fold-body')).toContain('three plums');

  await composer(page).fill('/context');
  await button(page, 'Send').click();
  await lastTurn(page)
    .getByText(/What the model sees/)
    .waitFor();
  await ended(page, 3);
  const chat = k.host.chats.get((await k.handle('chat.list')).chats[0].id);
  const card = { type: 'card', turnId: chat.turns.at(-1).id, data: {} };
  chat.append({ ...card, id: 'a', kind: 'from-a-later-version', text: { zh: '', en: 'Unknown kind' } });
  chat.append({ ...card, id: 'b', kind: 'unsaved', text: { zh: '', en: 'Unreadable data' } });
  await textOf(lastTurn(page)).toMatch(/Unknown kind\s+Unreadable data/);
});

test('scrolling up stops the following, and a button returns', async (context) => {
  const lines = (from) => Array.from({ length: 40 }, (_, index) => `Line ${from + index}`).join('\n\n');
  const k = await startKohana({ replies: [{ text: lines(1), after: 'hang' }] });
  const page = await openWindow(context, k);
  const scroller = page.locator('.transcript-scroll');
  const gap = () => scroller.evaluate((box) => Math.round(box.scrollHeight - box.scrollTop - box.clientHeight));
  const top = () => scroller.evaluate((box) => box.scrollTop);
  await send(page, 'Count for me');
  await page.getByText('Line 39').waitFor();
  await expect.poll(gap).toBe(0);
  const { chatId, turnId } = k.events.find(({ type }) => type === 'turn.delta');
  const more = (from) => k.host.emit({ type: 'turn.delta', chatId, turnId, text: `\n\n${lines(from)}` });

  await scroller.hover();
  await page.mouse.wheel(0, -300);
  await expect.poll(gap).toBeGreaterThanOrEqual(300);
  const place = await top();
  more(100);
  await page.getByText('Line 139').waitFor();
  expect(await top()).toBe(place);

  await button(page, 'Jump to the latest').click();
  more(200);
  await page.getByText('Line 239').waitFor();
  await expect.poll(gap).toBe(0);
});
