export interface Row {
  what: string;
  measured: string;
  target: string;
  met: boolean;
}

/** A smoke run shows on small sizes that the benchmark still works; its figures mean nothing. */
export type Benchmark = (options: { smoke: boolean; model?: string; llamaServer?: string }) => Promise<Row[]>;

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export async function medianMilliseconds(runs: number, work: (run: number) => unknown): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work(run);
    times.push(performance.now() - start);
  }
  return median(times);
}
