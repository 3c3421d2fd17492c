// Number formats for conversion: 16-bit floats, MLX's packed values, and Q8_0 blocks.

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

/** The nearest 16-bit float's bits, ties to even. */
export function toHalf(value: number): number {
  float[0] = value;
  const bits = floatBits[0] as number;
  const sign = (bits >>> 16) & 0x8000;
  const size = bits & 0x7fffffff;
  if (size >= 0x477ff000) return sign | (size > 0x7f800000 ? 0x7e00 : 0x7c00);
  if (size >= 0x38800000) return sign | ((size - 0x38000000 + 0xfff + ((size >>> 13) & 1)) >>> 13);
  // Adding a half leaves a subnormal's bits, rounded by the hardware, at the end of the mantissa.
  float[0] = Math.abs(float[0]) + 0.5;
  return sign | ((floatBits[0] as number) - 0x3f000000);
}

let halves: Float32Array | undefined;

function halfTable(): Float32Array {
  halves ??= Float32Array.from({ length: 65_536 }, (_, bits) => {
    const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
    const size =
      exponent === 31
        ? Number.POSITIVE_INFINITY
        : exponent
          ? (1 + fraction) * 2 ** (exponent - 15)
          : fraction * 2 ** -14;
    return bits & 0x8000 ? -size : size;
  });
  return halves;
}

type FloatType = 'F32' | 'F16' | 'BF16';

export function toFloats(bytes: ArrayBuffer, type: FloatType): Float32Array {
  if (type === 'F32') return new Float32Array(bytes);
  const narrow = new Uint16Array(bytes);
  const floats = new Float32Array(narrow.length);
  if (type === 'BF16') {
    const wide = new Uint32Array(floats.buffer);
    for (let at = 0; at < narrow.length; at++) wide[at] = (narrow[at] as number) << 16;
  } else {
    const table = halfTable();
    for (let at = 0; at < narrow.length; at++) floats[at] = table[narrow[at] as number] as number;
  }
  return floats;
}

/** MLX packs each value in `bits` bits, lowest first, with a scale and a bias for each group. */
export function unpackAffine(
  packed: Uint8Array,
  bits: number,
  scales: Float32Array,
  biases: Float32Array,
): Float32Array {
  const floats = new Float32Array((packed.length * 8) / bits);
  const groupSize = floats.length / scales.length;
  for (let at = 0; at < floats.length; at++) {
    const [byte, shift, group] = [(at * bits) >>> 3, (at * bits) & 7, (at / groupSize) | 0];
    const level = (((packed[byte] as number) | ((packed[byte + 1] ?? 0) << 8)) >>> shift) & ((1 << bits) - 1);
    floats[at] = level * (scales[group] as number) + (biases[group] as number);
  }
  return floats;
}

/** Blocks of 32 values, each a 16-bit scale and 32 signed bytes, rounded as llama.cpp's own quantizer does. */
export function toQ8(floats: Float32Array): Uint8Array {
  const blocks = new Uint8Array((floats.length / 32) * 34);
  for (let start = 0, out = 0; start < floats.length; start += 32) {
    let largest = 0;
    for (let at = start; at < start + 32; at++) {
      const size = Math.abs(floats[at] as number);
      if (size > largest) largest = size;
    }
    const scale = Math.fround(largest / 127);
    const inverse = scale ? Math.fround(1 / scale) : 0;
    const half = toHalf(scale);
    blocks[out++] = half;
    blocks[out++] = half >> 8;
    for (let at = start; at < start + 32; at++) {
      const scaled = Math.fround((floats[at] as number) * inverse);
      // Halves round away from zero, with no branch on a sign that cannot be predicted.
      const whole = scaled | 0;
      blocks[out++] = whole + (((scaled - whole) * 2) | 0);
    }
  }
  return blocks;
}
