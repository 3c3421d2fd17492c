import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { homeAt } from '@kohana/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder } from '../../../test/support/folders.ts';
import { factsOf } from '../src/formats/facts.ts';
import { ggufHeader } from '../src/formats/gguf-write.ts';
import { PromptLookup } from '../src/llama/prompt-lookup.ts';
import { usableThreads, watchFreeCores } from '../src/llama/threads.ts';
import { alignedWith } from '../src/llama/token-bytes.ts';
import { PromptFormat } from '../src/local/prompt.ts';
import { loadTokenCounter } from '../src/local/tokenizer.ts';
import { GAVE_WAY, RequestQueue } from '../src/request-queue.ts';
import { requestOf } from './rig.ts';

test('the queue serves the user first, drops a stopped waiter, and has warming give way', async () => {
  const queue = new RequestQueue(() => {});
  const [never, stop, served] = [new AbortController().signal, new AbortController(), []];
  const warming = await queue.take('warm', never);
  const running = await queue.take('side', never);
  expect(warming.signal.reason).toBe(GAVE_WAY);

  const waiting = ['warm', 'side', 'chat'].map(async (purpose) => {
    const turn = await queue.take(purpose, never);
    served.push(purpose);
    turn.end();
  });
  const stopped = queue.take('chat', stop.signal);
  stop.abort(new Error('Stopped'));
  await expect(stopped).rejects.toThrow('Stopped');
  expect(served).toEqual([]);
  running.end();
  await Promise.all(waiting);
  expect([served, queue.isIdle]).toEqual([['chat', 'side', 'warm'], true]);
});

test.each([
  [{ 'sys/fs/cgroup/cpu.max': '150000 100000' }, 1],
  [
    {
      'proc/self/cgroup': '0::/a/b',
      'sys/fs/cgroup/a/cpu.max': '50000 100000',
      'sys/fs/cgroup/a/b/cpu.max': 'max 100000',
    },
    1,
  ],
  [{ 'sys/fs/cgroup/cpu/cpu.cfs_quota_us': '100000', 'sys/fs/cgroup/cpu/cpu.cfs_period_us': '100000' }, 1],
  [
    { 'sys/fs/cgroup/cpu/cpu.cfs_quota_us': '-1', 'sys/fs/cgroup/cpu/cpu.cfs_period_us': '100000' },
    availableParallelism(),
  ],
])('threads keep within the limits of %o', (files, threads) => {
  expect(usableThreads(1024, tempFolder(files))).toBe(threads);
});

test('free cores are counted from the time that others leave, and are never none', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const samples = [];
  let unclaimed = 0;
  const stop = watchFreeCores(
    (cores) => samples.push(cores),
    () => unclaimed,
  );
  for (const cores of [3.9, 3.1, 0.2]) {
    unclaimed += cores * 500;
    vi.advanceTimersByTime(500);
  }
  stop();
  vi.advanceTimersByTime(5000);
  expect(samples).toEqual([4, 3, 1]);
});

test('a prompt is aligned in the cached tokens only as far as both say the same', () => {
  const aligned = (cached, prompt) => alignedWith(cached.split('|'), prompt.split('|'), Buffer.from).join('|');
  expect(aligned('a|b|c|de', 'a|bc|d|e|f')).toBe('a|b|c|de|f');
  expect(aligned('a|b|c|d|x', 'a|bc|de|f')).toBe('a|b|c|de|f');
  expect(aligned('a|bcd', 'a|b|c')).toBe('a|b|c');
});

test('guesses need evidence, and more of it after misses', () => {
  const [lookup, tokens] = [new PromptLookup(), [1, 2, 3, 4, 5, 6, 7, 8, 0, 1, 2, 3, 4]];
  expect([lookup.guess(tokens.slice(0, -2), 9), lookup.guess(tokens, 9), lookup.guess(tokens, 1)]).toEqual([
    [],
    [5, 6, 7],
    [5],
  ]);
  lookup.learn(3, 0);
  expect(lookup.guess(tokens, 9)).toEqual([]);
});

test('a template that knows no system turn and no tools still gets both', () => {
  const template = `{% for m in messages %}{% if m.role == 'system' %}{{ raise_exception('No') }}{% endif %}[{{ m.role }}]{{ m.content }}{% endfor %}`;
  const format = new PromptFormat({ template, bos: '', eos: '' });
  const request = requestOf({ tools: [{ name: 'ls', description: '', parameters: {} }] });
  expect(format.render(request)).toMatch(/^\[user\]Be brief\.\n\n<tools>\n.*"ls".*\n\nHello$/s);
  expect(`${format.fixedPrefix(request)}Hello`).toBe(format.render(request));
  expect(() => new PromptFormat({ template: '{% if', bos: '', eos: '' })).toThrow('chat template cannot be used');
});

test('a SentencePiece vocabulary merges by score, and falls back on bytes', async () => {
  const path = join(tempFolder(), 'a.gguf');
  const tokens = ['<s>', '▁', 'a', 'b', 'c', 'ab', 'bc', '▁a', '<0xE8>', '<0x8A>', '<0xB1>'];
  const vocabulary = { model: 'llama', tokens, token_type: [3], scores: [0, 0, 0, 0, 0, -9, -1, -2] };
  writeFileSync(
    path,
    ggufHeader(
      Object.fromEntries(Object.entries(vocabulary).map(([key, value]) => [`tokenizer.ggml.${key}`, value])),
      [],
    ),
  );
  const { tokenizerPath } = await factsOf(homeAt(tempFolder()), path);
  expect(['', ' abc', '<s>花'].map(loadTokenCounter(tokenizerPath))).toEqual([0, 2, 4]);
});
