// The meanings' half of a search: every passage's vector in memory, at a byte a number, compared one by one.
// At 100,000 passages that takes about a tenth of a second, so there is no approximate index.

export interface Packed {
  bytes: Int8Array;
  scale: number;
}

export function pack(vector: Float32Array): Packed {
  const scale = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) / 127 || 1;
  return { bytes: Int8Array.from(vector, (value) => Math.round(value / scale)), scale };
}

export function dot({ bytes, scale }: Packed, vector: Float32Array): number {
  const { length } = bytes;
  // Two sums, so that one addition need not wait for the last.
  let even = 0;
  let odd = length % 2 ? (bytes[length - 1] as number) * (vector[length - 1] as number) : 0;
  for (let at = 1; at < length; at += 2) {
    even += (bytes[at - 1] as number) * (vector[at - 1] as number);
    odd += (bytes[at] as number) * (vector[at] as number);
  }
  return (even + odd) * scale;
}

/** Some passages are near to every question. Taking this much of the average passage off a question evens that out. */
const AVERAGE_SHARE = 0.5;
const NEIGHBOURS = 5;

export class Vectors {
  readonly byId = new Map<number, Packed>();
  private sum = new Float64Array();

  set(id: number, packed: Packed): void {
    this.delete(id);
    if (this.sum.length === 0) this.sum = new Float64Array(packed.bytes.length);
    this.byId.set(id, packed);
    this.count(packed, 1);
  }

  delete(id: number): void {
    const packed = this.byId.get(id);
    if (packed) this.count(packed, -1);
    this.byId.delete(id);
  }

  /** What to compare passages with, for a question put in one or more ways. */
  aimOf(wordings: Float32Array[]): Float32Array {
    return Float32Array.from(this.sum, (sum, at) => {
      const asked = wordings.reduce((total, vector) => total + (vector[at] ?? 0), 0) / wordings.length;
      return asked - (AVERAGE_SHARE * sum) / this.byId.size;
    });
  }

  private count({ bytes, scale }: Packed, sign: number): void {
    const { sum } = this;
    for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] as number) + sign * scale * (bytes[at] as number);
  }
}

/** For each vector, its mean nearness to the few of the others that are most like it. */
export function crowdingAmong(vectors: Packed[]): number[] {
  const alike = vectors.map(() => new Float32Array(vectors.length));
  for (const [at, { bytes, scale }] of vectors.entries()) {
    const vector = new Float32Array(bytes);
    for (const [before, other] of vectors.slice(0, at).entries()) {
      const near = dot(other, vector) * scale;
      (alike[at] as Float32Array)[before] = near;
      (alike[before] as Float32Array)[at] = near;
    }
  }
  return alike.map(
    (row) =>
      row
        .sort()
        .subarray(-NEIGHBOURS)
        .reduce((sum, near) => sum + near, 0) / NEIGHBOURS,
  );
}
