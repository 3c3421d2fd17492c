import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { pack } from '../../../packages/documents/src/archive/index.ts';
import { expectAccessible, openWindow } from '../../../test/support/browser.ts';
import { tempFolder } from '../../../test/support/folders.ts';
import { hanakoFolder } from '../../server/test/support/hanako-folder.ts';
import { phoneOf, startUnlinked } from '../../server/test/support/linked.ts';

const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();

test('WeChat: a scan links it, its chat shows with its mark, and a pause says so', async (context) => {
  const { k, wechat } = await startUnlinked({ replies: ['Hello there.'] });
  const page = await openWindow(context, k, { settingsPage: 'WeChat and Feishu' });
  const section = page.getByRole('region', { name: 'WeChat', exact: true });
  await press(section, 'Scan a QR code');
  await page.getByRole('img', { name: /QR code/ }).waitFor();
  await expectAccessible(page);
  wechat.verifyCode = '4242';
  wechat.setScan({ status: 'need_verifycode' });
  await page.getByLabel('The number on your phone').fill('4242');
  await page.keyboard.press('Enter');
  await section.getByText('Paired with you').waitFor();
  expect(await phoneOf(wechat).ask('Sent from my phone')).toBe('Hello there.');

  wechat.expireSession();
  await section.getByText(/WeChat has paused this link/).waitFor();
  await page.keyboard.press('Escape');
  await page
    .getByRole('button', { name: /Sent from my phone/ })
    .getByText('WeChat')
    .waitFor();
});

test('Feishu: a wrong secret is named, the code pairs, and removing forgets it all', async (context) => {
  const { k, feishu } = await startUnlinked();
  const page = await openWindow(context, k, { settingsPage: '微信和飞书', language: 'zh', theme: 'dark' });
  const section = page.getByRole('region', { name: '飞书', exact: true });
  await press(section, '连接应用…');
  await page.getByLabel('App ID').fill(` ${feishu.appId} `);
  await page.getByLabel('App Secret').fill('wrong');
  await press(page, '连接');
  expect(await page.getByRole('alert').textContent()).toContain('飞书不接受');
  await page.getByLabel('App Secret').fill(feishu.appSecret);
  await press(page, '连接');
  await section.getByText('等待配对').waitFor();
  await expectAccessible(page);
  feishu.say(await section.locator('.bridges-code').textContent());
  await section.getByText('已与你配对').waitFor();

  await press(section, '移除');
  await press(page.getByRole('dialog'), '移除');
  await section.getByText('未连接').waitFor();
  await expect.poll(feishu.connections).toBe(0);
});

test('the first run offers the import, with a preview and a report', async (context) => {
  vi.stubEnv('HANA_HOME', hanakoFolder({ 'agents/hanako/sessions/bad.jsonl': 'garbage' }));
  onTestFinished(() => vi.unstubAllEnvs());
  const { k } = await startUnlinked();
  const page = await openWindow(context, k, { firstRun: true });
  await press(page, 'Preview the import…');
  const dialog = page.getByRole('dialog');
  expect(
    await dialog
      .getByRole('row', { name: /^Chats/ })
      .getByRole('cell')
      .first()
      .textContent(),
  ).toBe('3');
  expect(await dialog.textContent()).toContain('sessions/bad.jsonl');
  expect(await dialog.textContent()).not.toMatch(/telegram|qq|computer use/i);
  expect((await k.handle('chat.list')).chats).toEqual([]);
  await expectAccessible(page);
  await press(dialog, 'Import');
  await press(dialog, 'Done');
  expect(await page.getByLabel('What should I call you?').inputValue()).toBe('小林');
  await press(page, 'Preview the import…');
  await dialog.getByText('All of this is in Kohana already.').waitFor();
});

test('a character card is uploaded in the settings, and its memories are a choice', async (context) => {
  const zip = join(tempFolder(), 'card.zip');
  const card = { agent: { name: '<b>Mo</b>' }, memory: { facts: [{ fact: 'The author likes tea' }] } };
  await pack(zip, [{ name: 'card.json', content: async () => Buffer.from(JSON.stringify(card)) }]);
  const { k } = await startUnlinked();
  const page = await openWindow(context, k, { settingsPage: 'Import' });
  await page.locator('.settings input[type=file]').setInputFiles(zip);
  const dialog = page.getByRole('dialog');
  await dialog.getByText('<b>Mo</b>').waitFor();
  await dialog.getByRole('switch').click();
  await dialog.getByRole('row', { name: /^Memories/ }).waitFor();
  await press(dialog, 'Import');
  await dialog.getByText('The import is done.').waitFor();
  expect((await k.handle('memory.list', { personaId: 'b-mo-b' })).total).toBe(1);
});
