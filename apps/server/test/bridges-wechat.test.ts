import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../../../test/support/folders.ts';
import { call, lastMessage } from '../../../test/support/kohana.ts';
import { pair, phoneOf, startLinked, startUnlinked, statusOf } from './support/linked.ts';

test('the login follows the scan, a redirect and a number to type, and can expire', async () => {
  const { k, wechat } = await startUnlinked();
  const login = async () => (await statusOf(k, 'wechat')).login;
  expect((await k.handle('bridge.wechatLogin')).qr[0]).toMatch(/^11111110[01]+01111111$/);
  wechat.setScan({ status: 'expired' });
  await expect.poll(login).toMatchObject({ step: 'expired' });

  wechat.setScan({ status: 'scaned_but_redirect', redirect_host: new URL(wechat.url).host });
  await k.handle('bridge.wechatLogin');
  await expect.poll(login).toMatchObject({ step: 'confirm' });
  wechat.verifyCode = '4242';
  wechat.setScan({ status: 'need_verifycode' });
  await expect.poll(login).toMatchObject({ step: 'code' });
  await k.handle('bridge.wechatVerify', { code: '1111' });
  await expect.poll(login).toMatchObject({ step: 'code', problem: { code: 'BRIDGE_LOGIN' } });
  await k.handle('bridge.wechatVerify', { code: '4242' });
  await expect.poll(() => statusOf(k, 'wechat')).toMatchObject({ paired: true, login: undefined });
});

test('replies past the allowance wait for /more, and none is lost', async () => {
  const files = Object.fromEntries(Array.from({ length: 10 }, (_, index) => [`${index}.txt`, `File ${index}`]));
  const replies = [call('stage_files', { paths: Object.keys(files) }), 'All ten.'];
  const { k, service, phone, status } = await startLinked('wechat', { files, replies });
  service.say('Send me everything');
  await expect.poll(() => phone.texts()[9]).toContain('/more');
  await expect.poll(status).toMatchObject({ unsent: 2, lastError: { problem: { code: 'BRIDGE_REPLY_LIMIT' } } });
  await k.restart();
  service.say('/more');
  await expect.poll(() => service.shown.flatMap(({ name }) => name ?? [])).toEqual(Object.keys(files));
  expect(k.model.requests).toHaveLength(2);
});

test('a reply refused with ret -2 waits for the next message; a file swapped for a link meanwhile stays home', async () => {
  const replies = [call('stage_files', { paths: ['a.txt'] }), 'Late.'];
  const { k, service, phone, status } = await startLinked('wechat', { files: { 'a.txt': 'A' }, replies });
  service.intercept = (route) => route === 'sendmessage' && { ret: -2 };
  service.say('Send me the file');
  await expect.poll(status).toMatchObject({ unsent: 2, lastError: { problem: { code: 'BRIDGE_REPLY_LIMIT' } } });
  rmSync(join(k.workspace, 'a.txt'));
  symlinkSync(join(tempFolder({ private: 'Private' }), 'private'), join(k.workspace, 'a.txt'));
  service.intercept = () => undefined;
  expect(await phone.ask('/more')).toBe('Late.');
  expect((await phone.next()).text).toContain('a.txt could not be sent');
});

test('an expired session is shown; the same owner carries on after a scan, and another starts afresh', async () => {
  const { k, service, phone, status } = await startLinked('wechat', { replies: ['One.', 'Two.', 'Three.'] });
  await phone.ask('My secret plan');
  await expect.poll(status).toMatchObject({ unsent: 0 });
  service.expireSession();
  await expect.poll(status).toMatchObject({ state: 'retrying', lastError: { problem: { code: 'BRIDGE_PAUSED' } } });
  await k.handle('bridge.wechatLogin');
  service.confirmScan();
  expect(await phone.ask('Go on')).toBe('Two.');
  expect(JSON.stringify(k.model.requests[1])).toContain('My secret plan');

  await k.handle('bridge.remove', { platform: 'wechat' });
  expect(await status()).toMatchObject({ state: 'off', hasCredentials: false });
  service.owner = 'another@im.wechat';
  service.expireSession();
  service.setScan({ status: 'wait' });
  await pair(k, service);
  expect(await phoneOf(service).ask('Who was here?')).toBe('Three.');
  expect(JSON.stringify(k.model.requests[2])).not.toContain('My secret plan');
});

test('errors in the body of a 200 show after three tries, and a retry can be hurried', async () => {
  const { k, service, phone, status } = await startLinked('wechat', { replies: ['Back.'] });
  const faults = [Buffer.from('<html>Hotel login</html>'), { ret: 1 }, { ret: 0, errcode: 7, errmsg: 'busy' }];
  service.intercept = (route) => route === 'getupdates' && faults.shift();
  service.say('Noise', { from: 'stranger' });
  await expect.poll(status).toMatchObject({ state: 'retrying' });
  expect((await status()).lastError.problem.message.en).toContain('7 busy');
  await k.handle('bridge.reconnect', { platform: 'wechat' });
  expect(await phone.ask('Are you back?')).toBe('Back.');
});

test('a voice transcript and a quotation are read; bots and groups are not', async () => {
  const { k, service, phone } = await startLinked('wechat', { replies: ['Noted.'] });
  service.say('An echo', { message_type: 2 });
  service.say('In a group', { group_id: 'room' });
  const ref_msg = { title: '', message_item: { text_item: { text: 'The ninth' } } };
  service.push([{ type: 3, voice_item: { text: 'Which weekday is that?' }, ref_msg }]);
  await phone.next();
  expect(lastMessage(k.model.requests[0])).toContain('> The ninth\n\nWhich weekday is that?');
});

test('files with no words go as one message after a silence', async () => {
  const { k, service, phone } = await startLinked('wechat', { replies: ['Two notes.'] });
  service.sendFile('a.txt', Buffer.from('Apples'));
  service.sendFile('../../b.txt', Buffer.from('Beans'));
  expect((await phone.next()).text).toBe('Two notes.');
  const [{ id }] = (await k.handle('chat.list')).chats;
  expect(k.host.chats.get(id).turns).toMatchObject([{ text: '', attachments: [{ name: 'a.txt' }, { name: 'b.txt' }] }]);
});

test('a quotation that is only an id is looked up, and one that is unknown says so', async () => {
  const { k, service, phone } = await startLinked('wechat', { replies: ['Plums.', 'Two.', 'Three.', 'Four.'] });
  const id = service.say('Name a fruit');
  await phone.next();
  const quotations = { [id]: '> Name a fruit', 'sent-1': '> Plums.', 77: '> [An earlier message' };
  for (const [svr_id, quotation] of Object.entries(quotations)) {
    service.push([{ type: 1, text_item: { text: 'Say more' }, ref_msg: { svr_id } }]);
    await phone.next();
    expect(lastMessage(k.model.requests.at(-1))).toContain(quotation);
  }
});
