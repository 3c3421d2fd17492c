// Finds out whether this machine's sandbox really works, by running a test command in it.

import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Localized, SandboxState } from '@kohana/core';
import { errorCodeOf } from '@kohana/core';
import type { Policy } from '@kohana/core/safety';
import { confineWithBubblewrap } from './bubblewrap.ts';
import type { Confine } from './confinement.ts';
import { shellFor } from './process-tree.ts';
import { confineWithSeatbelt } from './seatbelt.ts';

export interface Probed {
  state: SandboxState;
  confine?: Confine;
}

const PROBE_MILLISECONDS = 20_000;

const SANDBOXES: Partial<Record<NodeJS.Platform, { kind: SandboxState['kind']; name: string; confine: Confine }>> = {
  darwin: { kind: 'seatbelt', name: 'Seatbelt', confine: confineWithSeatbelt },
  linux: { kind: 'bubblewrap', name: 'bubblewrap', confine: confineWithBubblewrap },
};

/** Throws unless a real command can write in its workspace, and neither read nor write beside it. */
async function tryOut(confine: Confine): Promise<void> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'kohana-probe-')));
  try {
    const workspace = join(folder, 'workspace');
    mkdirSync(workspace);
    writeFileSync(join(folder, 'private'), 'private');
    const rules: Policy['rules'] = [{ path: workspace, tier: 'full' }];
    const policy: Policy = { workspace, rules, mode: 'auto', network: false, skillFolders: [], ignoresCase: false };
    const shell = shellFor('cat ../private; echo > ../outside; echo > inside');
    const [program = '', ...rest] = await confine(shell, {
      policy,
      scratch: workspace,
      programs: [],
      repositories: [],
    });
    const { stdout } = await promisify(execFile)(program, rest, { cwd: workspace, timeout: PROBE_MILLISECONDS });
    const holds = !stdout && !existsSync(join(folder, 'outside')) && existsSync(join(workspace, 'inside'));
    if (!holds) throw new Error('a test command was not confined');
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function withoutSandbox(why: Localized): Probed {
  const detail = {
    zh: `${why.zh}命令不受沙盒保护，所以在任何模式下，每条命令都要你亲自确认。`,
    en: `${why.en} Commands run unconfined, so you are asked about each one, in every mode.`,
  };
  return { state: { kind: 'none', detail } };
}

export async function probeSandbox(): Promise<Probed> {
  const sandbox = SANDBOXES[process.platform];
  if (!sandbox) return withoutSandbox({ zh: '这个系统上没有可用的沙盒。', en: 'There is no sandbox for this system.' });
  const { kind, name, confine } = sandbox;
  try {
    await tryOut(confine);
    const detail = {
      zh: `命令在 ${name} 沙盒里运行，只能改动工作区。`,
      en: `Commands run in the ${name} sandbox and can change only the workspace.`,
    };
    return { state: { kind, detail }, confine };
  } catch (error) {
    if (kind === 'bubblewrap' && errorCodeOf(error) === 'ENOENT') {
      return withoutSandbox({
        zh: '没有安装 bubblewrap（可用 sudo apt install bubblewrap 安装）。',
        en: 'bubblewrap is not installed (try: sudo apt install bubblewrap).',
      });
    }
    const { stderr, message } = error as Error & { stderr?: string };
    const reason = (stderr ?? message).trim().slice(0, 200) || 'a test command failed';
    return withoutSandbox({ zh: `${name} 无法工作（${reason}）。`, en: `${name} does not work here (${reason}).` });
  }
}
