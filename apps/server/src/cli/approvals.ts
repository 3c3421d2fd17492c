// Decides a request for approval in the terminal, from the flags or by asking.

import type { ApprovalRequest, CommandInput } from '@kohana/core';
import { isYes, terminal } from './terminal.ts';

const SHOWN_DIFF_LINES = 60;

type Answer = Omit<CommandInput<'approval.answer'>, 'id'>;

function show({ preview, warnings }: ApprovalRequest): void {
  terminal.tell(`? ${terminal.pick(preview.summary)}`);
  if (preview.command) terminal.tell(`  $ ${preview.command}`);
  const lines = preview.diff?.trimEnd().split('\n') ?? [];
  for (const line of lines.slice(0, SHOWN_DIFF_LINES)) terminal.tell(`  ${line}`);
  const more = lines.length - SHOWN_DIFF_LINES;
  if (more > 0) terminal.tell({ zh: `  …还有 ${more} 行`, en: `  … ${more} more lines` });
  for (const warning of warnings) terminal.tell(`! ${terminal.pick(warning)}`);
}

/** `settled` fires where the request was answered elsewhere, or withdrawn. */
export async function decide(request: ApprovalRequest, yes: boolean, settled: AbortSignal): Promise<Answer> {
  if (yes && !request.needsPerson) {
    for (const warning of request.warnings) terminal.tell(`! ${terminal.pick(warning)}`);
    return { decision: 'once' };
  }
  show(request);
  if (!terminal.isInteractive) {
    terminal.tell(
      request.needsPerson
        ? {
            zh: '已拒绝：这一步必须由人确认，--yes 不适用。',
            en: 'Declined: this needs a person to approve it, and --yes does not cover it.',
          }
        : {
            zh: '已拒绝：没有终端可以询问。加上 --yes 即可批准。',
            en: 'Declined: there is no terminal to ask in. Add --yes to approve.',
          },
    );
    return { decision: 'decline', reason: 'Nobody was there to approve it.' };
  }
  const forTurn = request.needsPerson ? { zh: '', en: '' } : { zh: 'a 本轮都允许 / ', en: 'a for this turn / ' };
  const prompt = {
    zh: `允许吗？y 这一次 / ${forTurn.zh}n 拒绝（或写下理由）：`,
    en: `Allow? y once / ${forTurn.en}n decline (or type a reason): `,
  };
  const typed = (await terminal.readLine(prompt, { fresh: true, signal: settled }))?.trim() ?? '';
  const word = typed.normalize('NFKC');
  if (isYes(typed)) return { decision: 'once' };
  if (/^(a|all)$/i.test(word)) return { decision: 'turn' };
  return { decision: 'decline', reason: /^(n|no|否|不)?$/i.test(word) ? undefined : typed.slice(0, 2000) };
}
