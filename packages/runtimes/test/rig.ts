import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { commands, Host, homeAt } from '@kohana/core';
import { onTestFinished } from 'vitest';
import { writeFixture } from '../../../test/support/fixture-model.ts';
import { projectRoot, tempFolder } from '../../../test/support/folders.ts';
import { convertToGguf } from '../src/convert/convert.ts';
import { createModels } from '../src/index.ts';

export const COLD = { temperature: 0, topP: 1, topK: 0, minP: 0, repetitionPenalty: 1 };

export function requestOf(changes = {}) {
  return {
    system: 'Be brief.',
    messages: [{ role: 'user', text: 'Hello' }],
    tools: [],
    sampling: COLD,
    maxOutput: 100,
    context: 4096,
    thinking: false,
    purpose: 'chat',
    ...changes,
  };
}

export async function ask(model, changes = {}, signal = new AbortController().signal) {
  const events = [];
  for await (const event of model.stream(requestOf(changes), signal)) events.push(event);
  const text = events.map((event) => (event.type === 'text' ? event.text : '')).join('');
  return { ...events.at(-1), events, text, types: events.map(({ type }) => type) };
}

/** The models with no adapter and no engine. The caller closes them. */
export function modelsAt(home, settings = {}) {
  const host = new Host(homeAt(home), projectRoot);
  // One thread, since llama.cpp's threads wait for each other, and other tests have the cores too.
  host.settings.update({ model: { runtime: 'llama', threads: 1, ...settings } });
  const models = createModels(host, { adapt: (model) => model });
  const events = [];
  host.subscribe((event) => events.push(event));
  const handle = async (name, input = {}) =>
    commands[name].output.parse(await models.commands[name](commands[name].input.parse(input)));
  return { home, host, models, events, handle };
}

export function startModels(settings = {}, home = tempFolder()) {
  const rig = modelsAt(home, settings);
  onTestFinished(() => rig.models.close());
  return rig;
}

/** The model processes that this test process started, by a text in their command line. */
export function childrenWith(text) {
  const lines = execFileSync('ps', ['-ww', '-eo', 'pid=,ppid=,args='], { encoding: 'utf8' }).split('\n');
  return lines.flatMap((line) => {
    const [pid, parent] = line.trim().split(/\s+/).map(Number);
    return parent === process.pid && line.includes(text) ? [pid] : [];
  });
}

export async function convertFolder(folder) {
  const target = join(tempFolder(), 'fixture.gguf');
  await convertToGguf({ folder, target, name: 'fixture', signal: new AbortController().signal, onProgress() {} });
  return target;
}

export const convertedFixture = (options = {}) => convertFolder(writeFixture(tempFolder(), options));
