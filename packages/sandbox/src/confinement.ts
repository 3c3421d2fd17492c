// The contract between the command runner and each system's sandbox.

import type { Policy } from '@kohana/core/safety';

/** What one command may reach. */
export interface Confinement {
  policy: Policy;
  /** Its TMPDIR: besides the workspace, the only place that it can write to. */
  scratch: string;
  /** Readable, so that the user's own programs run. */
  programs: string[];
  /** The `.git` folders known in the workspace. */
  repositories: string[];
}

/** Turns a program and its arguments into the ones that run it confined. */
export type Confine = (argv: string[], confinement: Confinement) => Promise<string[]>;
