import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { CUT_SHORT, damagedModel } from './failures.ts';

export const GGUF_ALIGNMENT = 32;
export const VALUE_TYPE = { uint32: 4, int32: 5, float32: 6, boolean: 7, string: 8, array: 9 } as const;
/** The tensor types that Kohana writes: how many values make a block, and its bytes. */
export const TENSOR_TYPE = {
  f32: { id: 0, values: 1, bytes: 4 },
  f16: { id: 1, values: 1, bytes: 2 },
  q8: { id: 8, values: 32, bytes: 34 },
} as const;

const WINDOW_BYTES = 1 << 20;
const NUMBERS: Record<number, [bytes: number, read: (buffer: Buffer, at: number) => number]> = {
  0: [1, (buffer, at) => buffer.readUInt8(at)],
  1: [1, (buffer, at) => buffer.readInt8(at)],
  2: [2, (buffer, at) => buffer.readUInt16LE(at)],
  3: [2, (buffer, at) => buffer.readInt16LE(at)],
  4: [4, (buffer, at) => buffer.readUInt32LE(at)],
  5: [4, (buffer, at) => buffer.readInt32LE(at)],
  6: [4, (buffer, at) => buffer.readFloatLE(at)],
  7: [1, (buffer, at) => buffer.readUInt8(at)],
  10: [8, (buffer, at) => buffer.readUInt32LE(at) + buffer.readUInt32LE(at + 4) * 2 ** 32],
  11: [8, (buffer, at) => Number(buffer.readBigInt64LE(at))],
  12: [8, (buffer, at) => buffer.readDoubleLE(at)],
};
const UINT64 = 10;

class Cursor {
  position = 0;
  private window = Buffer.alloc(0);
  private windowStart = 0;

  constructor(
    private readonly path: string,
    private readonly file: number,
    readonly size: number,
  ) {}

  /** Moves past so many bytes, and says where in the window they are. */
  private take(bytes: number): number {
    if (this.position + bytes > this.size) throw damagedModel(this.path, CUT_SHORT);
    if (bytes > WINDOW_BYTES * 16) throw this.garbled();
    if (this.position + bytes > this.windowStart + this.window.length) {
      this.window = Buffer.alloc(Math.max(bytes, WINDOW_BYTES));
      this.windowStart = this.position;
      readSync(this.file, this.window, 0, this.window.length, this.position);
    }
    this.position += bytes;
    return this.position - bytes - this.windowStart;
  }

  garbled() {
    return damagedModel(this.path, { zh: '它不是有效的 GGUF 文件', en: 'it is not a valid GGUF file' });
  }

  number(type: number): number {
    const kind = NUMBERS[type];
    if (!kind) throw this.garbled();
    const at = this.take(kind[0]);
    return kind[1](this.window, at);
  }

  text(bytes = this.number(UINT64)): string {
    const at = this.take(bytes);
    return this.window.toString('utf8', at, at + bytes);
  }

  list<Item>(length: number, item: () => Item): Item[] {
    if (length > 1 << 24) throw this.garbled();
    return Array.from({ length }, item);
  }

  value(type: number): unknown {
    if (type === VALUE_TYPE.string) return this.text();
    if (type !== VALUE_TYPE.array) return this.number(type);
    const itemType = this.number(VALUE_TYPE.uint32);
    return this.list(this.number(UINT64), () => this.value(itemType));
  }
}

/** A GGUF file's metadata, with booleans as 0 and 1. A file that ends before its last tensor is refused. */
export function readGguf(path: string): Record<string, unknown> {
  const file = openSync(path, 'r');
  try {
    const cursor = new Cursor(path, file, fstatSync(file).size);
    if (cursor.size < 24 || cursor.text(4) !== 'GGUF' || cursor.number(VALUE_TYPE.uint32) < 2) throw cursor.garbled();
    const tensorCount = cursor.number(UINT64);
    const entries = cursor.list(cursor.number(UINT64), () => {
      return [cursor.text(), cursor.value(cursor.number(VALUE_TYPE.uint32))] as const;
    });
    const ends = cursor.list(tensorCount, () => {
      cursor.text();
      const values = cursor
        .list(cursor.number(VALUE_TYPE.uint32), () => cursor.number(UINT64))
        .reduce((a, b) => a * b, 1);
      const typeId = cursor.number(VALUE_TYPE.uint32);
      const type = Object.values(TENSOR_TYPE).find(({ id }) => id === typeId);
      // No other type takes less than a bit for a value.
      return cursor.number(UINT64) + (type ? (values / type.values) * type.bytes : values / 8);
    });
    if (ends.some((end) => cursor.position + end > cursor.size)) throw damagedModel(path, CUT_SHORT);
    return Object.fromEntries(entries);
  } finally {
    closeSync(file);
  }
}
