import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readFeishuEvent } from '../src/bridges/feishu/messages.ts';
import { phoneOf, startLinked, startUnlinked, statusOf } from './support/linked.ts';

test('wrong credentials are refused by name and not stored', async () => {
  const { k, feishu } = await startUnlinked();
  for (const app of [
    { appId: 'my-app', appSecret: feishu.appSecret },
    { appId: feishu.appId, appSecret: 'wrong' },
    { appId: feishu.appId },
  ]) {
    await expect(k.handle('bridge.feishuConnect', app)).rejects.toMatchObject({ code: 'BRIDGE_CREDENTIALS' });
  }
  expect(await statusOf(k, 'feishu')).toMatchObject({ state: 'off', hasCredentials: false });
});

test('only the code pairs, guessing is cut off, and unpairing shuts the owner out', async () => {
  const { k, feishu } = await startUnlinked({ replies: ['Hello.'] });
  const status = () => statusOf(k, 'feishu');
  await k.handle('bridge.feishuConnect', { appId: feishu.appId, appSecret: feishu.appSecret });
  await expect.poll(status).toMatchObject({ state: 'connected' });
  const { pairingCode } = await status();
  for (const guess of ['1', '2', '3', '4', '5', pairingCode]) feishu.say(guess, { from: 'ou_guesser' });
  feishu.say(pairingCode, { chat_type: 'group' });
  await expect.poll(() => feishu.acknowledged).toBe(7);
  expect(await status()).toMatchObject({ paired: false, ignored: 6 });

  const phone = phoneOf(feishu);
  expect(await phone.ask(`${pairingCode.slice(0, 4)} ${pairingCode.slice(4)}`)).toContain('Paired');
  expect(await phone.ask('Say something')).toBe('Hello.');
  await k.handle('bridge.unpair', { platform: 'feishu' });
  feishu.say('Still there?');
  await expect.poll(status).toMatchObject({ paired: false, ignored: 1 });
  expect(k.model.requests).toHaveLength(1);

  await k.handle('settings.update', { patch: { bridges: { feishu: { enabled: false } } } });
  await expect.poll(feishu.connections).toBe(0);
});

test('the link outlives a dropped socket, a busy server and a stale token, but not a revoked secret', async () => {
  const { service, phone, status } = await startLinked('feishu', { replies: ['See ![it](chart.png)'] });
  const faults = [{ code: 1, msg: 'system busy' }];
  service.intercept = (route) => route.endsWith('endpoint') && faults.shift();
  service.expireSession();
  service.dropConnections();
  expect(await phone.ask('Show me')).toBe('See ![it](chart.png)');
  expect(faults).toEqual([]);
  service.appSecret = 'revoked';
  service.dropConnections();
  await expect.poll(status).toMatchObject({ state: 'failed', lastError: { problem: { code: 'BRIDGE_CREDENTIALS' } } });
});

test('a message that cannot be stored is not acknowledged', async () => {
  const { k, service, phone } = await startLinked('feishu', { replies: ['Got it.'] });
  const ledger = join(k.home, 'bridges', 'feishu.json');
  renameSync(ledger, `${ledger}.aside`);
  mkdirSync(ledger);
  service.say('Keep this');
  await expect.poll(() => service.rejected).toBe(1);
  rmSync(ledger, { recursive: true });
  renameSync(`${ledger}.aside`, ledger);
  service.dropConnections();
  expect((await phone.next()).text).toBe('Got it.');
});

test.each([
  ['takes its place', 0, ['Slowly written.']],
  ['follows it where no edit is left', 20, ['Slowly written. …', 'Slowly written.']],
])('a slow reply shows as a preview, and the finished one %s', async (_, edits, texts) => {
  let finish = () => {};
  const until = new Promise((resolve) => {
    finish = resolve;
  });
  const { service, phone } = await startLinked('feishu', { replies: [{ text: 'Slowly written.', until }] });
  service.say('Take your time');
  await expect.poll(phone.texts).toEqual(['Slowly written. …']);
  service.shown[0].edits = edits;
  finish();
  await expect.poll(phone.texts).toEqual(texts);
});

test.each([(post) => post, (post) => ({ zh_cn: post })])('rich text becomes Markdown and pictures', (wrap) => {
  const content = [
    [
      { tag: 'text', text: '见 ' },
      { tag: 'a', text: '链接', href: 'https://example.com' },
      { tag: 'at', user_name: '小花' },
    ],
    [{ tag: 'img', image_key: 'img_1' }],
    [{ tag: 'code_block', language: 'PYTHON', text: 'print(1)\n' }],
  ];
  const message = { message_id: 'om_1', chat_id: 'oc_1', chat_type: 'p2p', message_type: 'post' };
  const sender = { sender_id: { open_id: 'ou_1' }, sender_type: 'user' };
  expect(
    readFeishuEvent({ sender, message: { ...message, content: JSON.stringify(wrap({ title: '周报', content })) } }),
  ).toMatchObject([
    {
      text: '周报\n见 [链接](https://example.com)@小花\n\n```python\nprint(1)\n```',
      media: [{ isImage: true, locator: { messageId: 'om_1', key: 'img_1' } }],
    },
  ]);
});
