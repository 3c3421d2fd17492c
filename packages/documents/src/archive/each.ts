// Does work on many files, a few at a time.

const AT_ONCE = 8;

/** Thousands of small files cost more in waiting than in work. After a failure, it lets what has begun end, then throws. */
export async function forEachFile<File>(files: File[], work: (file: File) => Promise<unknown>): Promise<void> {
  for (let start = 0; start < files.length; start += AT_ONCE) {
    for (const result of await Promise.allSettled(files.slice(start, start + AT_ONCE).map(work)))
      if (result.status === 'rejected') throw result.reason;
  }
}
