// Counts what an import adds or already has, and collects its problems.

import { relative, sep } from 'node:path';
import { type Host, ImportPart, type ImportReport, type Localized, problemOf } from '@kohana/core';

/** These are no fault of one file, and would meet every other too. */
const ENDS_THE_IMPORT = new Set(['DISK_FULL', 'READ_ONLY', 'STOPPED']);

/** The report while it is being made. */
export class Tally {
  readonly personas: ImportReport['personas'] = [];
  readonly notes: Localized[] = [];
  readonly problems: ImportReport['problems'] = [];
  hasNews = false;
  private readonly totals = new Map<ImportPart, { added: number; known: number }>();

  constructor(
    private readonly host: Host,
    private readonly root: string,
  ) {}

  get counts(): ImportReport['counts'] {
    return ImportPart.options.flatMap((part) => {
      const total = this.totals.get(part);
      return total && total.added + total.known > 0 ? [{ part, ...total }] : [];
    });
  }

  count(part: ImportPart, outcome: 'added' | 'known', amount = 1): void {
    const total = this.totals.get(part) ?? { added: 0, known: 0 };
    total[outcome] += amount;
    this.totals.set(part, total);
    this.hasNews ||= outcome === 'added' && amount > 0;
  }

  nameOf(path: string): string {
    return relative(this.root, path).replaceAll(sep, '/');
  }

  problem(path: string, error: unknown): void {
    this.problems.push({ file: this.nameOf(path), problem: this.host.secrets.maskedProblemOf(error) });
  }

  /** Where `work` fails, the file is reported and the import goes on. */
  async attempt<Result>(path: string, work: () => Result | Promise<Result>): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      if (ENDS_THE_IMPORT.has(problemOf(error).code)) throw error;
      this.problem(path, error);
      return undefined;
    }
  }
}
