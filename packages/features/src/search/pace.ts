// How slow work on an index is stopped, bounded and watched.

const REPORT_MILLISECONDS = 500;

export interface Pace {
  /** It ends the work with an error. */
  signal?: AbortSignal;
  /** After so many milliseconds the work ends with what it has. */
  patience?: number;
  onProgress?(done: number, total: number): void;
}

export function throttled(onProgress: Pace['onProgress']): (done: number, total: number) => void {
  let last = 0;
  return (done, total) => {
    if (Date.now() - last < REPORT_MILLISECONDS) return;
    last = Date.now();
    onProgress?.(done, total);
  };
}

/** Undefined where the work outlasts `patience`. */
export async function within<Result>(
  patience: number | undefined,
  signal: AbortSignal | undefined,
  work: (stop?: AbortSignal) => Promise<Result>,
): Promise<Result | undefined> {
  if (patience === undefined) return work(signal);
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), patience);
  try {
    return await work(AbortSignal.any(signal ? [signal, late.signal] : [late.signal]));
  } catch (error) {
    if (signal?.aborted || !late.signal.aborted) throw error;
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}
