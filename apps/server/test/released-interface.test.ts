import { on } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { commands, events } from '@kohana/core';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { z } from 'zod';
import { tempFolder } from '../../../test/support/folders.ts';
import { startScriptedServer } from '../../../test/support/scripted-server.ts';
import { CLI, spawnEngine, writeSettings } from './faults/process.ts';
// The names that a release documented. One may leave this file only with an upgrade step in the changelog.
import released from './fixtures/interface-1.json' with { type: 'json' };
import { copyOfHome } from './support/released-home.ts';

const wordsOf = (list) => list.split(' ').filter(Boolean);
const including = (list) => expect.arrayContaining(wordsOf(list));

function fieldsOf(schema, io) {
  const { properties = {}, required = [] } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return { all: Object.keys(properties), required };
}

test('each released command takes and gives what it did, and needs nothing more', () => {
  for (const [name, { takes, needs, gives }] of Object.entries(released.commands)) {
    const input = fieldsOf(commands[name].input, 'input');
    expect(input.all, name).toEqual(including(takes));
    expect(wordsOf(needs), name).toEqual(expect.arrayContaining(input.required));
    expect(fieldsOf(commands[name].output, 'output').all, name).toEqual(including(gives));
  }
});

test('each released event keeps its fields', () => {
  for (const [name, fields] of Object.entries(released.events))
    expect(fieldsOf(events[name].payload, 'output').all, name).toEqual(including(fields));
});

test.concurrent.each(Object.entries(released.cli))('`kohana %s` keeps its flags', async (command, flags) => {
  const { stdout } = await execa(process.execPath, [CLI, ...wordsOf(command), '--help']);
  expect(stdout).toContain(`Usage: kohana ${command}`);
  expect(stdout.match(/--[a-z-]+/g)).toEqual(including(flags));
});

/** The built engine on a home that the release stored, with a scripted server in place of that home's model. */
async function startOnReleasedHome(replies) {
  const model = await startScriptedServer(replies);
  onTestFinished(() => model.close());
  const workspace = tempFolder({ 'poem.md': '旧的一行。\n风过，花落。\n' });
  const home = copyOfHome('home-1', workspace);
  writeSettings(home, model, workspace);
  await spawnEngine(home);
  return { home, workspace, model };
}

test('the command lines of the released manual work on a released home', async () => {
  const { home, workspace, model } = await startOnReleasedHome(['A pine.']);
  const kohana = async (line) => {
    const options = { env: { KOHANA_HOME: home }, cwd: workspace, input: '' };
    return (await execa(process.execPath, [CLI, ...wordsOf(line)], options)).stdout;
  };
  const poem = () => readFileSync(join(workspace, 'poem.md'), 'utf8');

  expect(await kohana('persona list')).toMatch(/hanako.*\bold\b/s);
  await kohana('persona backup hanako hanako.zip');
  expect(await kohana('persona restore hanako.zip --preview')).toContain('Chats: 1, memories: 1');
  await kohana('undo --workspace .');
  expect(poem()).toBe('旧的一行。\n');
  await kohana('undo --workspace . --redo');
  expect(poem()).toBe('旧的一行。\n风过，花落。\n');
  const audited = (await kohana('audit -n 3 --json')).split('\n').map((line) => JSON.parse(line).action);
  expect(audited.slice(1)).toEqual(['undo', 'redo']);
  expect(await kohana(`run 说一种树 --base-url ${model.baseUrl} --model minicpm5 --dialect json`)).toBe('A pine.');
});

test("the frames of the released manual's WebSocket example come as it shows them", async () => {
  const { home } = await startOnReleasedHome(['A pine.']);
  const { url, token } = JSON.parse(readFileSync(join(home, 'engine.json'), 'utf8'));
  const socket = new WebSocket(`${url}/ws?token=${token}`);
  onTestFinished(() => socket.close());
  const chatId = 'hana-b1cb13abfacd39f6';
  const frames = [];
  for await (const [data] of on(socket, 'message')) {
    const frame = JSON.parse(data);
    frames.push(frame);
    if (frame.type === 'hello')
      socket.send(JSON.stringify({ id: 1, command: 'chat.send', input: { chatId, text: 'Name a tree' } }));
    if (frame.problem || frame.event?.entry?.type === 'end') break;
  }
  const [text, cursor] = [expect.any(String), expect.any(Number)];
  expect(frames[0]).toEqual({ type: 'hello', run: text, cursor });
  expect(frames).toContainEqual({ type: 'reply', id: 1, cursor, result: { turnId: text } });
  const entries = frames.filter(({ event }) => event?.type === 'chat.entry');
  expect(entries[0]).toMatchObject({ type: 'event', cursor, event: { chatId, entry: { type: 'user' } } });
  expect(entries.slice(-2).map(({ event }) => event.entry)).toMatchObject([
    { type: 'assistant', text: 'A pine.' },
    { type: 'end', outcome: 'completed' },
  ]);
});
