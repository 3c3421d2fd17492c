// Puts safety together (approvals, checkpoints, the sandbox, the audit log and the pipeline over them), and offers its
// commands to the clients.

import { join, resolve } from 'node:path';
import { problemOf } from '../base/errors.ts';
import { realPathOf } from '../base/files/real-path.ts';
import { expandHome } from '../base/files/typed-path.ts';
import type { Feature } from '../contracts/feature.ts';
import type { Sandbox } from '../contracts/sandbox.ts';
import type { Safety } from '../contracts/tool.ts';
import type { ActiveTurn } from '../contracts/turn.ts';
import type { Host } from '../home/host.ts';
import type { UndoResult } from '../protocol/index.ts';
import { Approvals } from './approvals.ts';
import { AuditLog } from './audit.ts';
import { BackgroundChanges } from './checkpoints/background.ts';
import { Recorder } from './checkpoints/recorder.ts';
import type { TurnKey } from './checkpoints/store.ts';
import { Undo, type UndoOptions } from './checkpoints/undo.ts';
import { addFolder } from './folders.ts';
import { createPathGuard } from './path-guard.ts';
import { Pipeline } from './pipeline.ts';
import { policyFor } from './policy.ts';
import { safetySlashCommands } from './slash-commands.ts';

export { isNarrower, type Policy, policyFor, tierOf } from './policy.ts';
export { describeUndo } from './undo-text.ts';

/** Makes the sandbox, given a way to find a workspace's `.git` folders, which the checkpoints know of. */
type CreateSandbox = (host: Host, repositoriesIn: (workspace: string) => string[]) => Sandbox;

export function createSafety(host: Host, createSandbox: CreateSandbox): Safety & Feature & { sandbox: Sandbox } {
  const approvals = new Approvals((event) => host.emit(event));
  const audit = new AuditLog(join(host.home.root, 'audit'), (text) => host.secrets.mask(text));
  const recorder = new Recorder(host);
  const sandbox = createSandbox(host, (workspace) => recorder.repositoriesIn(workspace));
  const background = new BackgroundChanges(recorder, sandbox);
  const undo = new Undo(recorder, background, sandbox, host.partials);
  const pipeline = new Pipeline({ host, approvals, audit, recorder, background, sandbox });
  let sweeping: Promise<void> | undefined;

  host.erasers.push(async (chatIds) => {
    await background.settled();
    await recorder.exclusively('all', () => recorder.store.erase(chatIds));
    audit.erase(chatIds);
  });

  async function auditedUndo({ chatId, turnId }: TurnKey, options: UndoOptions): Promise<UndoResult> {
    const line = { chatId, turnId, action: options.redo ? 'redo' : 'undo', stage: 'outcome' } as const;
    try {
      const result = await undo.run({ chatId, turnId }, options);
      if (options.dryRun) return result;
      audit.tryWrite({
        ...line,
        verdict: result.done ? 'ok' : 'refused',
        changes: result.changes,
        detail: result.conflicts.join(', ') || undefined,
      });
      return result;
    } catch (error) {
      const { zh, en } = problemOf(error).message;
      audit.tryWrite({ ...line, verdict: 'error', detail: en, detailZh: zh });
      throw error;
    }
  }

  /** Runs behind the turn's end, which does not wait for it. */
  function sweepIfOver(): void {
    const mostBytes = host.settings.current.safety.checkpointGigabytes * 1024 ** 3;
    if (sweeping || !recorder.store.isOver(mostBytes)) return;
    sweeping = recorder
      .exclusively('all', () => recorder.store.sweep(mostBytes))
      .catch((error) => console.error('Old checkpoints could not be dropped:', String(error)))
      .finally(() => {
        sweeping = undefined;
      });
  }

  function noteRunningCommands({ chat, id }: ActiveTurn): void {
    for (const { command, limitMinutes } of sandbox.running(({ turnId }) => turnId === id)) {
      const name = command.split('\n')[0]?.slice(0, 80);
      const text = {
        zh: `“${name}”还在运行，最多 ${limitMinutes} 分钟。发送 /kill 可以结束它。`,
        en: `"${name}" is still running, for at most ${limitMinutes} minutes. Send /kill to end it.`,
      };
      chat.showCard(id, 'notice', text, { tone: 'info' });
    }
  }

  return {
    sandbox,
    guardFor: async (chat) => createPathGuard(policyFor(host, chat)),
    runCall: (call, prepare, context) => pipeline.runCall(call, prepare, context),
    askAboutAll: (calls) => pipeline.askAboutAll(calls),
    auditUnrun: (call, outcome, chatId, turnId) => pipeline.auditOutcome(call, outcome, chatId, turnId),
    changeForUser: (chat, turnId, paths, change) => pipeline.changeForUser(chat, turnId, paths, change),
    noteUserChange: (paths) => recorder.userChanges.note(paths),
    pendingApprovals: (chatId) => approvals.pending(chatId),

    commands: {
      'approval.answer': ({ id, ...answer }) => {
        approvals.answer(id, answer);
        return {};
      },
      'turn.undo': (input) => auditedUndo(input, input),
      'workspace.undo': async ({ workspace, ...options }) => {
        const { chatId, turnId } = await undo.latest(
          { workspace: realPathOf(resolve(expandHome(workspace))) },
          options,
        );
        return { chatId, turnId, ...(await auditedUndo({ chatId, turnId }, options)) };
      },
      'safety.state': async () => {
        await sweeping;
        return { sandbox: await sandbox.probeAgain(), checkpoints: recorder.store.usage() };
      },
      'safety.addFolder': (folder) => ({ folders: addFolder(host, folder) }),
      'checkpoints.clear': () =>
        recorder.exclusively('all', async () => {
          background.forget();
          recorder.store.clear();
          return {};
        }),
      'audit.list': ({ limit, chatId }) => ({ path: audit.path, records: audit.latest(limit, chatId) }),
    },

    slashCommands: safetySlashCommands(
      async (chatId, options) => auditedUndo(await undo.latest({ chatId }, options), options),
      sandbox,
    ),

    async afterTurn(turn) {
      const chatId = turn.chat.id;
      // A waiting message that was cancelled never ran, and must not disturb the turn that is running.
      if (turn.chat.turns.find(({ outcome }) => !outcome)?.id !== turn.id) return;
      approvals.endTurn(chatId);
      if (turn.signal.aborted) await sandbox.kill((origin) => origin.chatId === chatId);
      await background.updateAll(chatId);
      noteRunningCommands(turn);
      recorder.markLogged({ chatId, turnId: turn.id });
      sweepIfOver();
    },

    async status() {
      const { kind, detail } = await sandbox.probeAgain();
      return [
        { id: 'sandbox', name: { zh: '沙盒', en: 'Sandbox' }, state: kind === 'none' ? 'warning' : 'ok', detail },
      ];
    },

    start: () => recorder.ready(),

    async close() {
      await sandbox.close();
      await background.settled();
      await sweeping;
    },
  };
}
