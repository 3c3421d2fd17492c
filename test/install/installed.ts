import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import { expectToLoadEveryLibrary } from '../support/every-library.ts';
import { writeFixture } from '../support/fixture-model.ts';
import { projectRoot, tempFolder } from '../support/folders.ts';
import { halfScanned, hasArchives, LINES, serveArchives } from '../support/ocr.ts';
import { call, lastMessage, startScriptedServer } from '../support/scripted-server.ts';

/** As in a user's terminal: without what npm and the test runner set. */
const cleanEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_ENV|NODE_PATH|VITEST|DISPLAY|WAYLAND)/.test(name)),
);

export function run(program, args, { env, ...options } = {}) {
  return promisify(execFile)(program, args, { env: { ...cleanEnv, KOHANA_LOCALE: 'en', ...env }, ...options });
}

/** A git repository of the working tree as it is now, with nothing installed or built. */
export async function freshClone() {
  const clone = tempFolder();
  const { stdout } = await run('git', ['ls-files', '-z', '-co', '--exclude-standard'], { cwd: projectRoot });
  const files = stdout.split('\0').filter((file) => file && existsSync(join(projectRoot, file)));
  for (const file of files) cpSync(join(projectRoot, file), join(clone, file));
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '-A'], [...identity, 'commit', '-qm', 'Snapshot']])
    await run('git', args, { cwd: clone });
  return clone;
}

/** Installs under a temporary prefix, where any attempt to compile fails, and gives the `kohana` command. */
export async function installGlobally(what) {
  const prefix = tempFolder();
  const env = { CC: 'false', CXX: 'false' };
  await run('npm', ['install', '-g', '--prefer-offline', '--prefix', prefix, what], { cwd: tempFolder(), env });
  return { command: [join(prefix, 'bin/kohana')], folder: join(prefix, 'lib/node_modules/kohana') };
}

/** The main job, through ripgrep as well. */
async function expectToWritePoem([program, ...start], env) {
  const replies = [
    call('grep', { pattern: '落花' }),
    call('write', { path: 'poem.md', content: '风过，花落。\n' }),
    '写好了。',
  ];
  const model = await startScriptedServer(replies);
  onTestFinished(() => model.close());
  const workspace = tempFolder({ 'notes.md': '题目：落花时节\n' });
  const flags = ['--yes', '--workspace', workspace, '--base-url', model.baseUrl, '--model', 'minicpm5'];
  const prompt = '请写一段优美的文字，并使用 write 工具将其保存到工作区中，文件名为 poem.md';
  const { stdout } = await run(program, [...start, 'run', prompt, ...flags], { cwd: workspace, env });
  expect(stdout.trim()).toBe('写好了。');
  expect(lastMessage(model.requests[1])).toContain('落花时节');
  expect(readFileSync(join(workspace, 'poem.md'), 'utf8')).toBe('风过，花落。\n');
}

/** The pages, the shipped personas and skills, the search that needs SQLite, and llama.cpp on a converted model. */
async function expectToServe([program, ...start], env) {
  const options = { cwd: tempFolder(), env: { ...cleanEnv, ...env }, stdio: ['pipe', 'pipe', 'inherit'] };
  const engine = spawn(program, [...start, 'serve', '--json', '--parent-pipe', '--port', '0'], options);
  const ended = once(engine, 'exit');
  try {
    const { url, token } = JSON.parse((await once(createInterface(engine.stdout), 'line'))[0]);
    const ask = async (command, input) => {
      const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
      const reply = await fetch(`${url}/api/command`, {
        method: 'POST',
        headers,
        body: JSON.stringify({ command, input }),
      });
      return reply.text();
    };
    const script = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text())[1];
    expect((await fetch(new URL(script, url))).headers.get('content-type')).toContain('javascript');
    const shipped = (folder) =>
      readdirSync(join(projectRoot, folder), { withFileTypes: true }).filter((entry) => entry.isDirectory());
    const [personas, skills] = [await ask('persona.list', {}), await ask('skill.list', { personaId: 'hanako' })];
    for (const { name } of shipped('personas')) expect(personas).toContain(`"${name}"`);
    for (const { name } of shipped('skills')) expect(skills).toContain(`"${name}"`);
    expect(await ask('chat.search', { query: '优美' })).toContain('poem.md');
    const override = { runtime: 'llama', model: writeFixture(tempFolder()) };
    expect(await ask('model.install', { override })).not.toContain('"problem"');
    expect(await ask('model.test', { override })).toContain('made the tool call');
  } finally {
    engine.stdin.end();
    await ended;
  }
}

/** OCR's process, with PDFium and sharp. Outside `.ci/run` its archives may be missing. */
async function expectToReadScan([program, ...start], env) {
  if (!hasArchives && !process.env.KOHANA_TEST_STRICT) return;
  const model = await startScriptedServer([call('read', { path: 'a.pdf' }), 'Over.']);
  onTestFinished(() => model.close());
  const workspace = tempFolder({ 'a.pdf': await halfScanned() });
  const flags = ['--workspace', workspace, '--base-url', model.baseUrl, '--model', 'minicpm5'];
  const options = { env: { ...env, ...(await serveArchives()).env } };
  const { stderr } = await run(program, [...start, 'run', 'Go on.', ...flags], options);
  expect(lastMessage(model.requests[1]), stderr).toContain(LINES.join('\n'));
}

/** Uses an installed Kohana from outside its folder, on an empty home. `briefly` leaves out the documents and OCR. */
export async function expectToWork({ command, folder, node = process.execPath }, { briefly = false } = {}) {
  const env = { KOHANA_HOME: tempFolder({ 'settings.json': JSON.stringify({ model: { threads: 1 } }) }) };
  await expectToWritePoem(command, env);
  await expectToServe(command, env);
  if (!briefly) {
    await expectToLoadEveryLibrary(command);
    await expectToReadScan(command, env);
  }
  const loadNative = `
    await (await import('sharp')).default({ create: { width: 1, height: 1, channels: 3, background: 'red' } }).png().toBuffer();
    await import('@anthropic-ai/sandbox-runtime');
    await (await import('node-llama-cpp')).getLlama({ build: 'never', gpu: process.platform === 'darwin' && 'auto' });`;
  const probe = join(folder, 'load-native.mjs');
  writeFileSync(probe, loadNative);
  await run(node, [probe]);
}
