import { expect, test } from 'vitest';
import { workbench } from './workbench.ts';

test('a workbook is written, added to, changed and queried, and is never replaced whole', async () => {
  const k = await workbench({ 'paid.csv': 'name\nBo\n' });
  const edit = (more) => k.use('edit', { path: 'a.xlsx', old_text: '', new_text: '', ...more });
  await k.use('write', { path: 'a.xlsx', content: '| name | fee |\n|---|---|\n| Al | 5 |\n| Bo | 9 |' });
  await k.use('write', { path: 'a.xlsx', content: 'name,fee\nCy,7', append: true });
  await edit({ old_text: 'Al,5', new_text: 'Al,6' });
  const sorted = await edit({ change: { do: 'sort', column: 'fee', descending: true } });
  expect(sorted.display.diff).toContain('+2: Bo | 9');
  expect((await edit({ change: { do: 'shuffle' } })).text).toContain('{"do":"dedupe"}');
  expect((await k.use('write', { path: 'a.xlsx', content: 'x' })).text).toContain('Nothing was written');
  expect((await k.use('read', { path: 'a.xlsx' })).text).toContain('name,fee\nBo,9\nCy,7\nAl,6');
  const sql = 'SELECT sum(fee) FROM a WHERE name NOT IN (SELECT name FROM "paid.csv")';
  expect((await k.use('read', { path: 'a.xlsx', sql })).text).toMatch(
    /^total fee\n13\n\[Counted: .*2 of them match \(3-4\)/,
  );
});

test('text written into a csv does not become a formula', async () => {
  const k = await workbench({ 'a.csv': 'note,n\nold,=1+1\n' });
  await k.use('edit', { path: 'a.csv', old_text: 'old', new_text: '=new' });
  await k.use('write', { path: 'a.csv', content: '@home,-2\n', append: true });
  expect(k.bytes('a.csv').toString()).toBe("note,n\n'=new,=1+1\n'@home,-2\n");
  await k.use('read', { path: 'a.csv' });
  await k.use('write', { path: 'a.csv', content: 'note,n\n=x,=1+1\n' });
  expect(k.bytes('a.csv').toString()).toBe("note,n\n'=x,=1+1\n");
});

test('a table that Excel holds open is left alone', async () => {
  const k = await workbench({ 'a.csv': 'n\n2\n1\n', '~$a.csv': '' });
  const change = { do: 'sort', column: 'n' };
  expect((await k.use('edit', { path: 'a.csv', old_text: '', new_text: '', change })).text).toContain('close it');
  expect(k.bytes('a.csv').toString()).toBe('n\n2\n1\n');
});
