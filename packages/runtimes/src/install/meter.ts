// Progress reports for an install, with its speed and the time left.

import type { InstallProgress } from '@kohana/core';

const REPORT_MILLISECONDS = 250;
const SPEED_SAMPLES = 40;

export type Meter = (phase: InstallProgress['phase'], done?: number, total?: number) => void;

/** Turns byte counts into a few reports a second, with the speed over the last ten seconds or so. */
export function meterFor(report: (progress: InstallProgress) => void): Meter {
  let current: string | undefined;
  let samples: { at: number; done: number }[] = [];
  return (phase, done = 0, total = 0) => {
    const at = performance.now();
    const last = samples.at(-1);
    if (phase !== current || (last && done < last.done)) samples = [];
    else if (last && at - last.at < REPORT_MILLISECONDS && (done < total || done === last.done)) return;
    current = phase;
    samples = [...samples.slice(-SPEED_SAMPLES), { at, done }];
    const [first = { at, done }] = samples;
    const bytesPerSecond = ((done - first.done) * 1000) / (at - first.at);
    const pace = bytesPerSecond > 0 && { bytesPerSecond, secondsLeft: Math.max(0, total - done) / bytesPerSecond };
    report({ phase, done, total, ...pace });
  };
}
