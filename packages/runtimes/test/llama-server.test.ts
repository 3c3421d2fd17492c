import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { ask, convertedFixture, startModels } from './rig.ts';

const program = process.env.KOHANA_TEST_LLAMA_SERVER;

test.skipIf(!program)('the real llama-server, named by its address alone, takes a start and constraints', async () => {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  // Builds before 9354 do not know MiniCPM5's tokenizer.
  const path = await convertedFixture({ words: 'llama-bpe' });
  const flags = ['-m', path, '--port', String(port), '-c', '3072', '-t', '1', '-np', '1'];
  const server = spawn(program, flags, { stdio: 'ignore' });
  onTestFinished(() => void server.kill('SIGKILL'));
  await expect.poll(() => fetch(`http://127.0.0.1:${port}/health`).then(({ ok }) => ok)).toBe(true);

  const model = await startModels().models.get({ override: { baseUrl: `http://127.0.0.1:${port}/v1` } });
  expect(model.info).toMatchObject({ window: 3072, canPrefill: true, constraints: ['schema', 'grammar', 'choices'] });
  expect((await ask(model, { replyStart: 'So ~', maxOutput: 3 })).text).toBe('la di da ');
  const grammar = 'root ::= "tails @tails"';
  expect((await ask(model, { replyStart: '@', constraint: { grammar } })).text).toBe('tails @tails');
  const { probabilities } = await ask(model, { replyStart: '@', constraint: { choices: ['tails ', 'heads '] } });
  expect(probabilities).toEqual([expect.closeTo(0.38, 1), expect.closeTo(0.62, 1)]);
  const schema = { type: 'object', properties: { kind: { const: '花' } }, required: ['kind'] };
  for (const replyStart of ['', 'JSON: ']) {
    const { text } = await ask(model, { replyStart, maxOutput: 400, constraint: { schema } });
    expect(JSON.parse(text)).toEqual({ kind: '花' });
  }
});
