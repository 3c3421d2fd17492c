// Runs pieces of asynchronous work in turn.

/** Gives a runner under which each piece of work starts when the one before it has ended, whether or not that failed. */
export function oneAtATime(): <T>(work: () => T | Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  };
}
