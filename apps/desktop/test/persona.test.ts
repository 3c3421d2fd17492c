import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectAccessible, goToSettings, openWindow, send } from '../../../test/support/browser.ts';
import { projectRoot, tempFolder } from '../../../test/support/folders.ts';
import { startKohana } from '../../../test/support/kohana.ts';
import { zipOf } from '../../../test/support/zips.ts';

const personaId = 'hanako';
const button = (within, name) => within.getByRole('button', { name, exact: true });
const group = (page, name) => page.getByRole('group', { name, exact: true });

async function choose(page, name, path) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, name).click()]);
  await chooser.setFiles(path);
}

test('a persona is made, used, backed up, deleted and restored', async (context) => {
  const k = await startKohana();
  const page = await openWindow(context, k, { settingsPage: 'Personas' });
  const editor = page.getByRole('dialog', { name: 'New persona' });
  await button(page, 'New persona').click();
  await editor.getByRole('textbox', { name: 'Name' }).fill('Gull <b>');
  await editor.getByRole('textbox', { name: 'Personality' }).fill('A sailor.');
  await choose(page, 'Choose a picture…', join(projectRoot, 'personas/ming/avatar.svg'));
  await editor.locator('img').waitFor();
  await page.keyboard.press('Escape');
  await button(page.getByRole('dialog', { name: 'Discard your changes?' }), 'Cancel').click();
  await button(editor, 'Save').click();

  const row = group(page, 'Gull <b>');
  await button(row, 'Use').click();
  await row.getByText('For new chats').waitFor();
  await expect.poll(() => row.locator('img').evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await expectAccessible(page);

  await button(row, 'More').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'Back up' }).click(),
  ]);
  expect(download.suggestedFilename()).toMatch(/^gull-b-[\d-]+\.zip$/);
  const zip = join(tempFolder(), 'gull.zip');
  await download.saveAs(zip);
  await button(row, 'More').click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await button(page.getByRole('dialog'), 'Delete').click();
  await button(page, 'Bring back…').waitFor();

  await choose(page, 'Choose a zip…', zipOf([['a.txt', 'x']]));
  await page.getByText('is not a Kohana persona').waitFor();
  await choose(page, 'Choose a zip…', zip);
  await button(page.getByRole('dialog', { name: 'Restore Gull <b>?' }), 'Restore').click();
  await row.waitFor();
  expect((await k.handle('persona.get', { personaId: 'gull-b' })).text.personality).toBe('A sailor.');
});

test('a receipt undoes a memory, and the page edits, pins, finds and deletes them', async (context) => {
  const k = await startKohana();
  const stored = async () => (await k.handle('memory.list', { personaId })).memories.map(({ text }) => text);
  await k.handle('memory.add', { personaId, text: '我住在杭州' });
  const page = await openWindow(context, k, { language: 'zh', theme: 'dark' });
  await send(page, '记住：我的猫叫团子');
  await button(page.locator('.memory-receipt'), '撤销').click();
  await page.getByText('已撤销：已记住「我的猫叫团子」').waitFor();
  expect(await stored()).toEqual(['我住在杭州']);

  await goToSettings(page, '记忆');
  await page.getByRole('textbox', { name: '新的记忆' }).fill('我对花生过敏');
  await page.keyboard.press('Enter');
  await button(group(page, '我对花生过敏'), '置顶').click();
  await button(group(page, '我对花生过敏'), '取消置顶').waitFor();
  await button(group(page, '我住在杭州'), '编辑').click();
  await page.getByRole('textbox', { name: '内容' }).fill('我住在苏州');
  await button(page, '保存').click();
  await group(page, '我住在苏州').waitFor();
  await expectAccessible(page);

  await page.getByRole('searchbox', { name: '搜索记忆' }).fill('北京');
  await page.getByText('没有匹配的记忆').waitFor();
  await page.getByRole('searchbox', { name: '搜索记忆' }).fill('苏州');
  await button(group(page, '我住在苏州'), '删除').click();
  await expect.poll(stored).toEqual([]);
  await button(page.locator('.toast'), '撤销').click();
  await expect.poll(stored).toEqual(['我住在苏州']);
});

test('a skill is installed from a zip, read and switched off', async (context) => {
  const k = await startKohana();
  const page = await openWindow(context, k, { settingsPage: 'Skills' });
  await choose(
    page,
    'Choose a zip…',
    zipOf([['letters/SKILL.md', '---\nname: letters\ndescription: Write letters\n---\nSign it.']]),
  );
  await page.getByRole('switch', { name: 'letters' }).click();
  await expect
    .poll(async () => (await k.handle('skill.list', { personaId })).skills.at(-1))
    .toMatchObject({ name: 'letters', enabled: false });
  await page.getByText(/This persona · \d+ tokens in every message/).waitFor();
  await expectAccessible(page);
  await button(page, 'More for letters').click();
  await page.getByRole('menuitem', { name: 'Read it' }).click();
  await page.getByRole('dialog').getByText('Sign it.').waitFor();
});
