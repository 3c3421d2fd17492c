// How many CPU threads llama.cpp may use, from the cores, container limits and other programs.

import { readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';

const SAMPLE_MILLISECONDS = 500;
/** A core that others use less than this share of still counts as free. */
const TOLERATED_USE = 0.4;

function wordsIn(path: string): string[] {
  try {
    return readFileSync(path, 'utf8').trim().split(/\s+/);
  } catch {
    return [];
  }
}

/** The cores' worth of time that the control groups allow, this process's own and those above it. */
function cpuQuota(root: string): number {
  const groups = join(root, 'sys/fs/cgroup');
  const own = wordsIn(join(root, 'proc/self/cgroup')).find((line) => line.startsWith('0::')) ?? '';
  const steps = own.slice(3).split('/');
  const limits = [
    ...steps.map((_, depth) => wordsIn(join(groups, ...steps.slice(0, depth + 1), 'cpu.max'))),
    ['quota', 'period'].flatMap((name) => wordsIn(join(groups, `cpu/cpu.cfs_${name}_us`))),
  ];
  return Math.min(...limits.map(([quota, period]) => Number(quota) / Number(period)).filter((cores) => cores > 0));
}

/** llama.cpp's threads spin while they wait for each other, so one too many makes it tens of times slower. */
export function usableThreads(physicalCores: number, root = '/'): number {
  return Math.max(1, Math.floor(Math.min(physicalCores, availableParallelism(), cpuQuota(root))));
}

/** The time, in milliseconds over all cores, that was idle or this process's own. */
function unclaimedTime(): number {
  const { user, system } = process.cpuUsage();
  return cpus().reduce((sum, { times }) => sum + times.idle, (user + system) / 1000);
}

/** Says twice a second, until stopped, how many cores other programs leave free: a busy one is one too many, too. */
export function watchFreeCores(onSample: (cores: number) => void, unclaimed = unclaimedTime): () => void {
  let last = { at: performance.now(), time: unclaimed() };
  const timer = setInterval(() => {
    const now = { at: performance.now(), time: unclaimed() };
    onSample(Math.max(1, Math.floor((now.time - last.time) / (now.at - last.at) + TOLERATED_USE)));
    last = now;
  }, SAMPLE_MILLISECONDS);
  return () => clearInterval(timer);
}
