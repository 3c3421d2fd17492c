// Runs one tool call safely: prepares it, checks it against the policy, asks the user where needed, checks that nothing
// changed meanwhile, takes a checkpoint, runs it and writes the audit line.

import { problemOf } from '../base/errors.ts';
import type { Sandbox } from '../contracts/sandbox.ts';
import type { CallOutcome, GuardedPath, PendingCall, PreparedCall, ToolContext } from '../contracts/tool.ts';
import type { Chat } from '../home/chats/chat.ts';
import type { Host } from '../home/host.ts';
import type { FileChange, ToolCall } from '../protocol/index.ts';
import type { Approvals } from './approvals.ts';
import { type Assessment, assess, checkEffects } from './assessment.ts';
import type { AuditLog } from './audit.ts';
import { doubtsAbout } from './checkpoints/authorship.ts';
import type { BackgroundChanges } from './checkpoints/background.ts';
import { changeOf, receiptOf } from './checkpoints/receipt.ts';
import { checkpointFailed, type Recorder, scopeOf } from './checkpoints/recorder.ts';
import type { Owner } from './checkpoints/store.ts';
import { type Scope, type Survey, sight, stampOf, surveyAll } from './checkpoints/survey.ts';
import { askAboutAll, type JointAnswers } from './joint-approval.ts';
import { policyFor } from './policy.ts';
import { WARNINGS } from './warnings.ts';

interface Parts {
  host: Host;
  approvals: Approvals;
  audit: AuditLog;
  recorder: Recorder;
  background: BackgroundChanges;
  sandbox: Sandbox;
}

type Prepare = () => Promise<PreparedCall>;

const DENIALS = ['PATH_DENIED', 'READ_ONLY_MODE'];
const STOPPED = 'The user stopped this call.';

function auditFields({ id, name, arguments: values }: ToolCall, chatId: string, turnId: string) {
  return { chatId, turnId, callId: id, action: name, arguments: values };
}

function failureOf(error: unknown, signal: AbortSignal): CallOutcome {
  if (signal.aborted) return { status: 'stopped', text: STOPPED };
  const { code, message } = problemOf(error);
  return { status: DENIALS.includes(code) ? 'denied' : 'error', text: message.en, errorCode: code, problem: message };
}

async function runPrepared(prepared: PreparedCall, signal: AbortSignal): Promise<CallOutcome> {
  try {
    signal.throwIfAborted();
    const { text, display, failed } = await prepared.run();
    if (failed) return { status: signal.aborted ? 'stopped' : 'error', text, display };
    const touched = prepared.effects.flatMap((effect) => (effect.kind === 'command' ? [] : [effect.path]));
    return { status: 'ok', text, display, touched: [...new Set(touched)] };
  } catch (error) {
    return failureOf(error, signal);
  }
}

/** The one way from a tool call to the disk: policy, approval, re-check, checkpoint, run, audit. */
export class Pipeline {
  private readonly jointAnswers: JointAnswers = new WeakMap();

  constructor(private readonly parts: Parts) {}

  askAboutAll(calls: PendingCall[]): Promise<void> {
    return askAboutAll(calls, this.parts.host, this.parts.approvals, this.jointAnswers);
  }

  async runCall(call: ToolCall, prepare: Prepare, context: ToolContext): Promise<CallOutcome> {
    const outcome = await this.decideAndRun(call, prepare, context).catch((error) => failureOf(error, context.signal));
    this.auditOutcome(call, outcome, context.chat.id, context.turnId);
    return outcome;
  }

  auditOutcome(call: ToolCall, { status, text, changes, problem }: CallOutcome, chatId: string, turnId: string): void {
    const detail = status === 'ok' ? undefined : text;
    this.parts.audit.tryWrite({
      ...auditFields(call, chatId, turnId),
      stage: 'outcome',
      verdict: status,
      detail,
      detailZh: problem?.zh,
      changes,
    });
  }

  async changeForUser(chat: Chat, turnId: string, paths: GuardedPath[], change: () => Promise<void>): Promise<void> {
    const { host, recorder, audit } = this.parts;
    const policy = policyFor(host, chat);
    const owner = { chatId: chat.id, turnId, workspace: policy.workspace };
    const line = { chatId: chat.id, turnId, action: 'save', arguments: { path: paths.join(', ') } };
    await recorder.exclusively([policy.workspace, ...paths], async () => {
      await this.catchUp(policy.workspace);
      const scope = scopeOf(policy, paths);
      audit.write({ ...line, stage: 'decision', verdict: 'approved' });
      let failure: { error: unknown } | undefined;
      const changes = await this.checkpointed(owner, scope, await surveyAll(scope), () =>
        change().catch((error) => {
          failure = { error };
        }),
      );
      audit.tryWrite({ ...line, stage: 'outcome', verdict: failure ? 'error' : 'ok', changes });
      recorder.log(owner, changes);
      recorder.markLogged(owner);
      if (failure) throw failure.error;
    });
  }

  private async decideAndRun(call: ToolCall, prepare: Prepare, context: ToolContext): Promise<CallOutcome> {
    const { host, audit, background } = this.parts;
    const { chat, turnId, signal } = context;
    signal.throwIfAborted();
    const prepared = await prepare();
    checkEffects(policyFor(host, chat), prepared);
    if (prepared.effects.some(({ kind }) => kind !== 'read')) return this.runChange(call, prepare, prepared, context);
    audit.tryWrite({ ...auditFields(call, chat.id, turnId), stage: 'decision', verdict: 'allowed' });
    const outcome = await runPrepared(prepared, signal);
    // Where this call saw a command end, that command's changes are on the receipt before the model goes on.
    await background.settled();
    return outcome;
  }

  /** The lock is not held while the user decides, so the call is prepared and judged anew each time it is taken. */
  private async runChange(
    call: ToolCall,
    prepare: Prepare,
    first: PreparedCall,
    context: ToolContext,
  ): Promise<CallOutcome> {
    const { host, approvals, audit, recorder, sandbox } = this.parts;
    const { chat, turnId, signal } = context;
    const fields = auditFields(call, chat.id, turnId);
    const paths = first.effects.flatMap((effect) => (effect.kind === 'command' ? [] : [effect.path]));
    const isSandboxed = paths.length === first.effects.length || (await sandbox.state()).kind !== 'none';
    let approved: string | undefined;
    for (;;) {
      const { workspace } = policyFor(host, chat);
      const attempt = async (): Promise<Assessment | CallOutcome> => {
        await this.catchUp(workspace);
        const assessment = await assess(policyFor(host, chat), await prepare(), isSandboxed, signal);
        const isGranted = !assessment.needsPerson && approvals.isGranted(chat.id, turnId);
        if (approved) {
          if (approved !== assessment.fingerprint) return assessment;
        } else {
          if (assessment.needsApproval && !isGranted) return assessment;
          audit.write({
            ...fields,
            stage: 'decision',
            verdict: assessment.needsApproval ? 'approved-for-turn' : 'allowed',
          });
        }
        return this.runAssessed(assessment, { chatId: chat.id, turnId, workspace }, context);
      };
      const result = await recorder.exclusively([workspace, ...paths], attempt, signal);
      if ('status' in result) return result;

      const { prepared, needsPerson, fingerprint } = result;
      const warnings = approved ? [WARNINGS.changedSincePreview, ...result.warnings] : result.warnings;
      const question = { chatId: chat.id, turnId, callId: call.id, tool: call.name, preview: prepared.preview };
      const joint = this.jointAnswers.get(call);
      const isAnswered = joint && (joint.fingerprint === fingerprint || joint.answer.decision === 'decline');
      const { decision, reason } = isAnswered
        ? joint.answer
        : await approvals.ask({ ...question, warnings, needsPerson }, signal);
      if (decision === 'decline') {
        audit.tryWrite({ ...fields, stage: 'decision', verdict: 'declined', detail: reason });
        const next = reason?.trim()
          ? `Their reason: ${reason.trim()}`
          : 'Do not try it again; ask what they want instead.';
        const errorCode = reason?.trim() ? 'DECLINED_WITH_REASON' : 'DECLINED';
        const given = reason?.trim();
        const problem = {
          zh: `你拒绝了这一步，所以没有执行。${given ? `理由：${given}` : ''}`,
          en: `You declined this, so it was not done.${given ? ` Your reason: ${given}` : ''}`,
        };
        return {
          status: 'declined',
          errorCode,
          problem,
          text: `The user declined this call, so nothing was done. ${next}`,
        };
      }
      audit.write({
        ...fields,
        stage: 'decision',
        verdict: decision === 'turn' && !needsPerson ? 'approved-for-turn' : 'approved',
      });
      approved = fingerprint;
    }
  }

  private async runAssessed(
    { prepared, scope, survey }: Assessment,
    owner: Owner,
    context: ToolContext,
  ): Promise<CallOutcome> {
    const { chat, signal } = context;
    if (!scope) return runPrepared(prepared, signal);
    let outcome: CallOutcome = { status: 'stopped', text: STOPPED };
    const run = async () => {
      outcome = await runPrepared(prepared, signal);
    };
    if (survey) {
      const command = prepared.effects.find((effect) => effect.kind === 'command')?.command;
      const changes = await this.checkpointed(owner, scope, survey, run, { signal, command });
      return { ...outcome, changes };
    }
    this.parts.recorder.markUncovered(owner);
    const changes = await this.uncovered(owner, scope, run);
    const text = {
      zh: '上面这一步超出了检查点的上限，无法撤销。',
      en: 'That step was past what a checkpoint holds and cannot be undone.',
    };
    chat.showCard(owner.turnId, 'notice', text, { tone: 'warning' });
    return { ...outcome, changes };
  }

  private async checkpointed(
    owner: Owner,
    scope: Scope,
    survey: Survey,
    run: () => Promise<void>,
    { signal, command }: { signal?: AbortSignal; command?: string } = {},
  ): Promise<FileChange[]> {
    const { recorder, background } = this.parts;
    const snapshot = await recorder.begin(owner, scope, survey, signal);
    const began = Date.now();
    await run();
    const isUnsure = command === undefined ? () => false : doubtsAbout(command, owner.workspace, Date.now() - began);
    try {
      return receiptOf(await background.finishCall(snapshot, isUnsure), owner.workspace);
    } catch (error) {
      // The change is made and the state before it is safe, so the call's own outcome stands.
      const { message } = problemOf(error);
      const text = {
        zh: `还没能记下这一步改了什么，撤销之前会再试一次。${message.zh}`,
        en: `What that step changed could not be recorded yet; it is tried again before an undo. ${message.en}`,
      };
      recorder.findTurn(owner)?.chat.showCard(owner.turnId, 'notice', text, { tone: 'warning' });
      return [];
    }
  }

  /** With no checkpoint, the receipt can still say what became of the paths that the call named. */
  private async uncovered({ workspace }: Owner, scope: Scope, run: () => Promise<void>): Promise<FileChange[]> {
    const named = scope.roots.filter((path) => path !== workspace).map((path) => ({ path, before: sight(path) }));
    await run();
    return named.flatMap(({ path, before }): FileChange[] => {
      const after = sight(path);
      if ((before && stampOf(before)) === (after && stampOf(after))) return [];
      return [changeOf({ path, before, after }, workspace)];
    });
  }

  private catchUp(workspace: string): Promise<void> {
    return this.parts.background.catchUp(workspace).catch((error) => {
      throw checkpointFailed(error);
    });
  }
}
