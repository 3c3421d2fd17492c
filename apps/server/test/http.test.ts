import { once } from 'node:events';
import { rmSync, symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { events, MAX_FRAME_BYTES } from '@kohana/core';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { projectRoot, tempFolder } from '../../../test/support/folders.ts';
import { call, startKohana } from '../../../test/support/kohana.ts';
import { RemoteEngine } from '../src/http/remote-engine.ts';

async function served(options = {}) {
  const k = await startKohana(options);
  const { url, token } = await k.serve({ pages: tempFolder({ 'index.html': '<p>Hello</p>' }) });
  const api = (path, init = {}) =>
    fetch(`${url}/api/${path}`, { ...init, headers: { Authorization: `Bearer ${token}`, ...init.headers } });
  const post = (body, headers) =>
    api('command', { method: 'POST', headers, body: typeof body === 'string' ? body : JSON.stringify(body) });
  const open = async (options = {}, query = `token=${token}`) => {
    const socket = new WebSocket(`${url}/ws?${query}`, options);
    await once(socket, 'message');
    return socket;
  };
  return { k, url, token, api, post, open };
}

describe('what is refused', () => {
  test('no token, a wrong one, a foreign Origin, a foreign Host', async () => {
    const { url, post, open } = await served();
    const list = { command: 'chat.list' };
    expect((await post(list)).status).toBe(200);
    expect((await fetch(`${url}/api/events`)).status).toBe(401);
    expect((await post(list, { Authorization: 'Bearer wrong' })).status).toBe(401);
    expect((await post(list, { Origin: 'https://example.com' })).status).toBe(403);
    expect((await post(list, { Origin: 'null' })).status).toBe(403);
    const [rebound] = await once(get(url, { headers: { Host: 'example.com' } }), 'response');
    expect(rebound.statusCode).toBe(403);
    await expect(open({}, 'token=wrong')).rejects.toThrow('401');
    await expect(open({ origin: 'https://example.com' })).rejects.toThrow('403');
    await expect(open({ headers: { Host: 'example.com' } })).rejects.toThrow('403');
  });

  test('a malformed or oversized frame, and the engine goes on', async () => {
    const { post, open } = await served();
    const socket = await open();
    const codes = [];
    for (const frame of ['{', '[]', '{"command":"constructor"}', '{"command":"chat.open","input":{"chatId":"../x"}}']) {
      socket.send(frame);
      codes.push(JSON.parse((await once(socket, 'message'))[0]).problem.code);
    }
    expect(codes).toEqual(['BAD_FRAME', 'BAD_FRAME', 'UNKNOWN_COMMAND', 'INVALID_INPUT']);
    socket.on('error', () => {}).send('x'.repeat(MAX_FRAME_BYTES + 1));
    expect(await new Promise((resolve) => socket.once('close', resolve))).toBe(1009);
    expect((await post('x'.repeat(MAX_FRAME_BYTES + 1))).status).toBe(413);
    expect((await post({ command: 'chat.list' })).status).toBe(200);
  });
});

test('a whole turn over the socket gives only events that their schemas describe', async () => {
  const { url, token } = await served({ replies: [call('write', { path: 'a.md', content: 'A' }), 'Saved.'] });
  const remote = await RemoteEngine.connect(url, token);
  const seen = [];
  remote.subscribe((event) => seen.push(event));
  const { id: chatId } = await remote.handle('chat.create', {});
  await remote.handle('chat.send', { chatId, text: 'Save A as a.md' });
  await expect.poll(() => seen.find(({ entry }) => entry?.type === 'end')?.entry.outcome).toBe('completed');
  for (const { type, ...payload } of seen) expect(events[type].payload.parse(payload)).toEqual(payload);
});

test('the example client holds a conversation over plain HTTP', async () => {
  const { url, token } = await served({ replies: [{ text: 'An oak.', delay: 20 }] });
  const { stdout } = await execa('node', [
    join(projectRoot, 'examples/ask.js'),
    `${url}/#token=${token}`,
    'Name a tree',
  ]);
  expect(stdout).toBe('An oak.');
});

test('a poll from another run, or from too far back, is told that it missed events', async () => {
  const { k, api } = await served();
  const { run, cursor } = await (await api('events')).json();
  expect((await (await api(`events?after=${cursor}&run=other`)).json()).missed).toBe(true);
  for (let count = 0; count < 6000; count++) k.host.emit({ type: 'chat.removed', chatId: 'none' });
  expect(await (await api(`events?after=${cursor}&run=${run}`)).json()).toMatchObject({ missed: true, events: [] });
});

test('a client that does not read is dropped, and holds up no other', async () => {
  const { k, open } = await served({ replies: ['Oak.'] });
  const slow = await open();
  const closed = new Promise((resolve) => slow.on('error', () => {}).once('close', resolve));
  slow.pause();
  for (let count = 0; count < 60; count++)
    k.host.emit({ type: 'turn.output', chatId: 'none', turnId: 't', callId: 'c', text: 'x'.repeat(1e6) });
  expect((await k.send('Name a tree')).answer).toBe('Oak.');
  slow.resume();
  expect(await closed).toBe(1006);
});

test('an upload becomes an attachment under a harmless name', async () => {
  const { api } = await served();
  const { result } = await (
    await api(`attachments?name=${encodeURIComponent('../../笔记.txt')}`, { method: 'POST', body: 'abc' })
  ).json();
  expect(result).toMatchObject({ name: '笔记.txt', size: 3, kind: 'document' });
});

test("a user's HTML and SVG get no script and no origin, and a link cannot be turned to another file", async () => {
  const { k, url } = await served({ files: { 'a.html': '<script></script>', 'a.svg': '<svg/>' } });
  const links = ['a.html', 'a.svg'].map((name) => url + k.host.links.offer(join(k.workspace, name)));
  const [html, svg] = await Promise.all(links.map((link) => fetch(link)));
  expect(html.headers.get('content-type')).toBe('application/octet-stream');
  expect(svg.headers.get('content-security-policy')).toMatch(/^sandbox; default-src 'none'/);
  rmSync(join(k.workspace, 'a.svg'));
  symlinkSync(join(k.home, 'settings.json'), join(k.workspace, 'a.svg'));
  expect((await fetch(links[1])).status).toBe(404);
  expect((await fetch(`${url}/..%2f..%2fetc%2fpasswd`)).status).toBe(404);
  expect((await fetch(url)).headers.get('content-security-policy')).toContain("script-src 'self'");
});
