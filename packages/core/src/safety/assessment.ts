// Judges a prepared tool call before it runs: whether the policy allows its effects, whether the user must be asked
// first, what they are warned of, and what the checkpoint has to cover.

import { homedir } from 'node:os';
import { KohanaError } from '../base/errors.ts';
import { isWithin, realPathOf } from '../base/files/real-path.ts';
import { sha256 } from '../base/ids.ts';
import type { PreparedCall } from '../contracts/tool.ts';
import type { Localized } from '../protocol/index.ts';
import { scopeOf } from './checkpoints/recorder.ts';
import { type Scope, type Survey, sight, stampOf, surveyWithinLimits, withOtherNames } from './checkpoints/survey.ts';
import { displayPath, refusalFor } from './path-guard.ts';
import { checkWorkspace, decide, type Policy, permits, tierOf } from './policy.ts';
import { WARNINGS } from './warnings.ts';

/** What a call that may change something needs before it runs. */
export interface Assessment {
  prepared: PreparedCall;
  needsApproval: boolean;
  needsPerson: boolean;
  warnings: Localized[];
  /** Absent where the sandbox lets nothing be changed. */
  scope?: Scope;
  /** Absent where the scope is past what a checkpoint holds. */
  survey?: Survey;
  /** Equal for two assessments only where the user would be approving the same thing. */
  fingerprint: string;
}

function readOnlyRefusal(): KohanaError {
  return new KohanaError('READ_ONLY_MODE', {
    zh: '这个对话是只读模式，不能改动文件。需要的话请切换模式。',
    en: 'This chat is in read-only mode, so nothing was changed. Tell the user; only they can switch the mode.',
  });
}

/** Throws for the first effect that the policy denies. */
export function checkEffects(policy: Policy, { effects }: PreparedCall): void {
  for (const effect of effects) {
    if (effect.kind === 'command') {
      checkWorkspace(policy.workspace);
      if (tierOf(policy, policy.workspace) === 'blocked') throw refusalFor(policy, policy.workspace, policy.workspace);
    } else if (decide(policy, effect, true) === 'deny') {
      if (permits(policy, effect.path, effect.kind)) throw readOnlyRefusal();
      throw refusalFor(policy, effect.path, displayPath(policy.workspace, effect.path));
    }
  }
}

function dangersOfCommand(policy: Policy, isSandboxed: boolean, isCovered: boolean): Localized[] {
  const canWrite = policy.mode !== 'read-only';
  return [
    ...(isSandboxed ? [] : [WARNINGS.noSandbox]),
    ...(isCovered ? [] : [WARNINGS.commandUncovered]),
    ...(canWrite && isWithin(policy.workspace, realPathOf(homedir())) ? [WARNINGS.wholeHome] : []),
  ];
}

export async function assess(
  policy: Policy,
  prepared: PreparedCall,
  isSandboxed: boolean,
  signal: AbortSignal,
): Promise<Assessment> {
  checkEffects(policy, prepared);
  const { effects, preview } = prepared;
  const isCommand = effects.some(({ kind }) => kind === 'command');
  const changed = effects.flatMap((effect) =>
    effect.kind === 'write' || effect.kind === 'delete' ? [effect.path] : [],
  );
  const isHarmless = isCommand && isSandboxed && policy.mode === 'read-only';
  const named = isHarmless ? undefined : scopeOf(policy, isCommand ? [policy.workspace, ...changed] : changed);
  const scope = named && (await withOtherNames(named, policy.workspace, signal));
  const survey = scope && (await surveyWithinLimits(scope, signal));
  const isCovered = !scope || Boolean(survey);
  const dangers = isCommand
    ? dangersOfCommand(policy, isSandboxed, isCovered)
    : isCovered
      ? []
      : [WARNINGS.changeUncovered];
  const warnings = [
    ...dangers,
    ...(isCommand && isSandboxed && policy.network ? [WARNINGS.network] : []),
    ...(changed.some((path) => !isWithin(policy.workspace, path)) ? [WARNINGS.outsideWorkspace] : []),
  ];
  const read = effects.flatMap((effect) => (effect.kind === 'read' ? (sight(effect.path) ?? []) : []));
  const stamps = [...read, ...(isCommand ? [] : (survey?.found.values() ?? []))].map(stampOf);
  return {
    prepared,
    scope,
    survey,
    warnings,
    needsPerson: dangers.length > 0,
    needsApproval: dangers.length > 0 || effects.some((effect) => decide(policy, effect, isSandboxed) === 'ask'),
    fingerprint: sha256(JSON.stringify([policy.workspace, effects, preview, warnings, stamps])),
  };
}
