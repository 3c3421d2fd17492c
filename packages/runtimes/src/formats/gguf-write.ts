// Writes a GGUF file's header. node-llama-cpp can only read one.

const GGUF_ALIGNMENT = 32;
const VALUE_TYPE = { uint8: 0, uint32: 4, int32: 5, float32: 6, boolean: 7, string: 8, array: 9 } as const;
/** The tensor types that Kohana writes: how many values make a block, and its bytes. */
export const TENSOR_TYPE = {
  f32: { id: 0, values: 1, bytes: 4 },
  f16: { id: 1, values: 1, bytes: 2 },
  q8: { id: 8, values: 32, bytes: 34 },
} as const;

/** A bare number is a uint32, and a list of numbers is of int32. */
export type GgufValue = string | boolean | number | { float: number } | string[] | number[] | Float32Array | Uint8Array;

export interface GgufTensor {
  name: string;
  /** Outermost first, as in a checkpoint. */
  shape: number[];
  type: (typeof TENSOR_TYPE)[keyof typeof TENSOR_TYPE];
}

export function tensorBytes({ shape, type }: GgufTensor): number {
  return (shape.reduce((a, b) => a * b, 1) / type.values) * type.bytes;
}

export const paddingAfter = (bytes: number) => (GGUF_ALIGNMENT - (bytes % GGUF_ALIGNMENT)) % GGUF_ALIGNMENT;

const uint32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const uint64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);

function text(value: string): Buffer {
  const bytes = Buffer.allocUnsafe(8 + Buffer.byteLength(value)).fill(0, 0, 8);
  bytes.writeUInt32LE(bytes.write(value, 8));
  return bytes;
}

function typed(value: GgufValue): Buffer[] {
  if (typeof value === 'string') return [uint32(VALUE_TYPE.string), text(value)];
  if (typeof value === 'boolean') return [uint32(VALUE_TYPE.boolean), Buffer.of(Number(value))];
  if (typeof value === 'number') return [uint32(VALUE_TYPE.uint32), uint32(value)];
  if (ArrayBuffer.isView(value)) {
    const itemType = value instanceof Float32Array ? VALUE_TYPE.float32 : VALUE_TYPE.uint8;
    const items = Buffer.from(value.buffer, value.byteOffset, value.byteLength);
    return [uint32(VALUE_TYPE.array), uint32(itemType), uint64(value.length), items];
  }
  if (!Array.isArray(value)) return [uint32(VALUE_TYPE.float32), Buffer.from(Float32Array.of(value.float).buffer)];
  const [itemType, items] = value.every((item) => typeof item === 'string')
    ? [VALUE_TYPE.string, Buffer.concat(value.map(text))]
    : [VALUE_TYPE.int32, Buffer.from(Int32Array.from(value).buffer)];
  return [uint32(VALUE_TYPE.array), uint32(itemType), uint64(value.length), items];
}

/** All of a GGUF file up to its tensors' data, which must follow in this order, each padded by `paddingAfter`. */
export function ggufHeader(metadata: Record<string, GgufValue | undefined>, tensors: GgufTensor[]): Buffer {
  const entries = Object.entries(metadata).flatMap(([key, value]) =>
    value === undefined ? [] : [[text(key), ...typed(value)]],
  );
  const parts = [Buffer.from('GGUF'), uint32(3), uint64(tensors.length), uint64(entries.length), ...entries.flat()];
  let offset = 0;
  for (const tensor of tensors) {
    const { name, shape, type } = tensor;
    parts.push(text(name), uint32(shape.length), ...shape.toReversed().map(uint64), uint32(type.id), uint64(offset));
    offset += tensorBytes(tensor) + paddingAfter(tensorBytes(tensor));
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header, Buffer.alloc(paddingAfter(header.length))]);
}
