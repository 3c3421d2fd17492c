import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Host, homeAt } from '@kohana/core';
import { expect, test } from 'vitest';
import { tempFolder } from '../../../test/support/folders.ts';
import { zipOf } from '../../../test/support/zips.ts';
import { ARCHIVE_LIMITS, listFolder, pack, withUnpacked } from '../src/archive/index.ts';

async function contentsOf(path, limits = {}) {
  const host = new Host(homeAt(tempFolder()), '');
  const read = (folder) =>
    listFolder(folder, ARCHIVE_LIMITS).files.map(({ name, path }) => [name, readFileSync(path, 'utf8')]);
  try {
    return Object.fromEntries(await withUnpacked(host, path, read, limits));
  } finally {
    expect(readdirSync(host.home.cache, { recursive: true })).toEqual(['scratch']);
  }
}

test("Finder's and Explorer's zips read as their files", async () => {
  const path = zipOf([
    ['小花/', '', { mode: 0o40755 }],
    ['小花/笔记.md', 'finder'],
    ['小花/.DS_Store', 'x'],
    ['__MACOSX/小花/._笔记.md', 'x'],
    [Buffer.from('d6d0cec45c612e747874', 'hex'), 'explorer', { mode: 0 }],
  ]);
  expect(await contentsOf(path)).toEqual({ '小花/笔记.md': 'finder', '中文/a.txt': 'explorer' });
});

test.each([
  ['a parent path', [['a/../../x', 'x']], {}, /points outside/],
  ['a parent path with backslashes', [['..\\x', 'x']], {}, /points outside/],
  ['an absolute path', [['/x', 'x']], {}, /points outside/],
  ['a drive', [['C:/x', 'x']], {}, /points outside/],
  ['a link', [['link', '..', { mode: 0o120777 }]], {}, /is a link/],
  [
    'one name twice',
    [
      ['a', '1'],
      ['a', '2'],
    ],
    {},
    /same name/,
  ],
  ['too many files', [['a'], ['b'], ['c']], { files: 2 }, /limit is 2 files/],
  ['too much inside', [['a', 'x', { size: 3 * 1024 ** 2 }]], { unpackedBytes: 1024 ** 2 }, /1 MB at most/],
  ['too large a file', [['a', 'x'.repeat(1024 ** 2)]], { bytes: 1024 ** 2 }, /limit is 1 MB/],
])('%s is refused with the reason', async (_, entries, limits, reason) => {
  await expect(contentsOf(zipOf(entries), limits)).rejects.toThrow(reason);
});

test('a changed byte, a cut end, an understated size and a password are each noticed', async () => {
  const path = zipOf([['a.txt', 'original']]);
  const bytes = readFileSync(path);
  writeFileSync(path, bytes.toString('latin1').replace('original', 'origami!'), 'latin1');
  await expect(contentsOf(path)).rejects.toThrow(/wrong checksum in a.txt/);
  writeFileSync(path, bytes.subarray(0, -10));
  await expect(contentsOf(path)).rejects.toMatchObject({ code: 'DAMAGED_ARCHIVE' });

  await pack(path, [{ name: 'zeros', content: async () => Buffer.alloc(1024 ** 2) }]);
  const packed = readFileSync(path);
  const listing = packed.lastIndexOf('PK\x01\x02');
  packed.writeUInt32LE(10, listing + 24);
  writeFileSync(path, packed);
  await expect(contentsOf(path)).rejects.toMatchObject({ code: 'DAMAGED_ARCHIVE' });
  packed.writeUInt16LE(1, listing + 8);
  writeFileSync(path, packed);
  await expect(contentsOf(path)).rejects.toMatchObject({ code: 'ENCRYPTED_ARCHIVE' });
});

test('a zip that fails half way leaves the old file and nothing else', async () => {
  const folder = tempFolder({ 'a.zip': 'old' });
  const files = [
    { name: 'a', content: async () => Buffer.from('a') },
    { name: 'b', content: () => Promise.reject(new Error('gone')) },
  ];
  await expect(pack(join(folder, 'a.zip'), files)).rejects.toThrow('gone');
  expect(readdirSync(folder)).toEqual(['a.zip']);
  expect(readFileSync(join(folder, 'a.zip'), 'utf8')).toBe('old');
});
