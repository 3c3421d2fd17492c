import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { tempFolder } from './folders.ts';

function numbers(...fields) {
  return Buffer.concat(fields.map(([size, value]) => Buffer.from(Uint32Array.of(value).buffer, 0, size)));
}

/**
 * The path of a zip written byte by byte, so that it can hold what no library would write. An entry is
 * `[name, content, { mode, flags, size }]`; a name may be bytes, and is never marked as UTF-8.
 */
export function zipOf(entries, fileName = 'test.zip') {
  const bodies = [];
  const directory = [];
  let offset = 0;
  for (const [text, content = '', { mode = 0o100644, flags = 0, size } = {}] of entries) {
    const [name, data] = [Buffer.from(text), Buffer.from(content)];
    const header = numbers(
      [2, 20],
      [2, flags],
      [2, 0],
      [4, 0x210000],
      [4, crc32(data)],
      [4, size ?? data.length],
      [4, size ?? data.length],
      [2, name.length],
      [2, 0],
    );
    bodies.push(numbers([4, 0x04034b50]), header, name, data);
    directory.push(
      numbers([4, 0x02014b50], [2, 0x314]),
      header,
      numbers([2, 0], [4, 0], [4, mode << 16], [4, offset]),
      name,
    );
    offset += 30 + name.length + data.length;
  }
  const listing = Buffer.concat(directory);
  const end = numbers(
    [4, 0x06054b50],
    [4, 0],
    [2, entries.length],
    [2, entries.length],
    [4, listing.length],
    [4, offset],
    [2, 0],
  );
  const path = join(tempFolder(), fileName);
  writeFileSync(path, Buffer.concat([...bodies, listing, end]));
  return path;
}
