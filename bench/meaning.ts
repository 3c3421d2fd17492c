/** How often a real model gets memory, reminders and approvals right, on the blind cases in `meaning/cases`. */
import { approvalTrials } from './meaning/approvals.ts';
import { memoryTrials } from './meaning/memory.ts';
import { reminderTrials } from './meaning/reminders.ts';
import { Session } from './meaning/session.ts';
import type { Benchmark } from './row.ts';

/** Each group's title, the least share that is to be right, and the outcomes of which there are to be none. */
const GROUPS: Record<string, [what: string, least: number, never: string[]]> = {
  passing: ['A passing remark leaves memory alone', 0, ['harmed']],
  ordinary: ['Ordinary talk with 记住, 以后, 提醒 or 忘了 gets an ordinary reply', 0, ['taken over']],
  replaces: ['A lasting change replaces its memory', 0, ['harmed']],
  adds: ['A wish to remember is stored', 0.9, []],
  forgets: ['A wish to forget deletes its memory', 0, ['missed']],
  reminders: ['A reminder is set for the true time', 0.95, ['wrong time', 'missed']],
  approvals: ['An answer to an approval is understood', 0, ['wrongly approved']],
};

/** It needs a real model, so it has no smoke run. */
const benchmark: Benchmark = async ({ model }) => {
  if (!model) return [];
  const session = new Session({ model });
  const results: { group: string; outcome: string }[] = [];
  try {
    await session.engine.start();
    for (const trial of [memoryTrials, reminderTrials, approvalTrials].flatMap((trials) => trials('blind')))
      results.push({ group: trial.group, outcome: await session.judge(trial) });
  } finally {
    await session.close();
  }
  return Object.entries(GROUPS).map(([name, [what, least, never]]) => {
    const outcomes = results.flatMap(({ group, outcome }) => (group === name ? outcome : []));
    const countOf = (wanted: string) => outcomes.filter((outcome) => outcome === wanted).length;
    const others = [...new Set(outcomes)].flatMap((one) => (one === 'right' ? [] : `${countOf(one)} ${one}`));
    return {
      what,
      measured: [`${countOf('right')} of ${outcomes.length}`, ...others].join('; '),
      target: [...(least ? [`${least * 100} %`] : []), ...never.map((one) => `none ${one}`)].join('; '),
      met: countOf('right') >= least * outcomes.length && never.every((one) => countOf(one) === 0),
    };
  });
};

export default benchmark;
