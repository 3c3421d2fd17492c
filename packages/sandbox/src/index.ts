// Starts the model's shell commands, confined where the machine has a sandbox, and keeps track of those still running.

import { randomInt } from 'node:crypto';
import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { CommandOrigin, Host, RunningCommand, Sandbox, SandboxState, ToolContext } from '@kohana/core';
import { KohanaError } from '@kohana/core';
import { isNarrower, type Policy, policyFor } from '@kohana/core/safety';
import { commandEnvironment, loginPath, programFolders } from './environment.ts';
import { installMktemp } from './mktemp.ts';
import { type Probed, probeSandbox } from './probe.ts';
import { shellFor, spawnTree } from './process-tree.ts';
import { ChildCommand } from './running-command.ts';

const MOST_RUNNING_PER_CHAT = 8;
const MOST_REMEMBERED = 64;

export function createSandbox(host: Host, repositoriesIn: (workspace: string) => string[]): Sandbox {
  return new CommandRunner(host, repositoriesIn);
}

class CommandRunner implements Sandbox {
  private commands: RunningCommand[] = [];
  /** An id in an old chat should not name a command started after a restart. */
  private nextId = randomInt(100, 900);
  private readonly policies = new WeakMap<RunningCommand, Policy>();
  private probed: Promise<Probed> | undefined;
  private path: Promise<string[]> | undefined;
  private scratchRoot: string | undefined;

  constructor(
    private readonly host: Host,
    private readonly repositoriesIn: (workspace: string) => string[],
  ) {
    host.subscribe((event) => {
      if (event.type === 'chat.removed') void this.kill(({ chatId }) => chatId === event.chatId);
      if (event.type === 'chat.changed' || event.type === 'settings.changed') this.killOverreaching();
    });
  }

  async state(): Promise<SandboxState> {
    return (await this.probe()).state;
  }

  async probeAgain(): Promise<SandboxState> {
    if (this.probed && !(await this.probed).confine) this.probed = undefined;
    return this.state();
  }

  async start(command: string, { chat, turnId, signal }: ToolContext): Promise<RunningCommand> {
    this.checkRoom(chat.id);
    this.path ??= loginPath();
    const [{ confine }, path] = await Promise.all([this.probe(), this.path]);
    const policy = policyFor(this.host, chat);
    const { workspace } = policy;
    const scratch = this.scratchFor(chat.id);
    const shims = process.platform === 'darwin' ? [installMktemp(dirname(scratch))] : [];
    const programs = [...shims, ...programFolders(path, policy)];
    const shell = shellFor(command);
    const argv = confine
      ? await confine(shell, { policy, scratch, programs, repositories: this.repositoriesIn(workspace) })
      : shell;
    signal.throwIfAborted();
    const child = spawnTree(argv, workspace, commandEnvironment([...shims, ...path], scratch, policy.network));
    const { commandMinutes } = this.host.settings.current.safety;
    const running = new ChildCommand(
      this.nextId++,
      command,
      { chatId: chat.id, turnId, workspace },
      commandMinutes,
      child,
    );
    this.commands = [...this.commands, running].filter(
      ({ end }, index, all) => !end || index >= all.length - MOST_REMEMBERED,
    );
    this.policies.set(running, policy);
    return running;
  }

  find(id: number, { chat }: ToolContext): RunningCommand {
    const found = this.commands.find((command) => command.id === id && command.origin.chatId === chat.id);
    if (found) return found;
    const ids = this.idsIn(chat.id);
    throw new KohanaError('NO_SUCH_PROCESS', {
      zh: `没有编号为 ${id} 的进程。`,
      en: `There is no process ${id}. ${ids ? `Running now: ${ids}.` : 'None is running; start one with exec_command.'}`,
    });
  }

  running(which: (origin: CommandOrigin) => boolean): RunningCommand[] {
    return this.commands.filter(({ end, origin }) => !end && which(origin));
  }

  async kill(which: (origin: CommandOrigin) => boolean): Promise<void> {
    await Promise.all(this.running(which).map((command) => command.kill()));
  }

  async close(): Promise<void> {
    await this.kill(() => true);
    if (this.scratchRoot) await rm(this.scratchRoot, { recursive: true, force: true }).catch(() => {});
  }

  /** A sandbox cannot be narrowed once it runs, so a command ends when the user takes back some of its reach. */
  private killOverreaching(): void {
    for (const command of this.running(() => true)) {
      const started = this.policies.get(command);
      const current = policyFor(this.host, this.host.chats.get(command.origin.chatId));
      if (started && isNarrower(current, started)) void command.kill();
    }
  }

  private probe(): Promise<Probed> {
    this.probed ??= probeSandbox();
    return this.probed;
  }

  private idsIn(chatId: string): string {
    return this.running((origin) => origin.chatId === chatId)
      .map(({ id }) => id)
      .join(', ');
  }

  private checkRoom(chatId: string): void {
    if (this.running((origin) => origin.chatId === chatId).length < MOST_RUNNING_PER_CHAT) return;
    throw new KohanaError('TOO_MANY_PROCESSES', {
      zh: `这个对话里已有 ${MOST_RUNNING_PER_CHAT} 条命令在运行，请先结束其中一条。`,
      en: `${MOST_RUNNING_PER_CHAT} commands are still running (${this.idsIn(chatId)}). Stop one with write_stdin first.`,
    });
  }

  private scratchFor(chatId: string): string {
    this.scratchRoot ??= realpathSync(mkdtempSync(join(tmpdir(), 'kohana-')));
    const folder = join(this.scratchRoot, chatId);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return folder;
  }
}
