/** Asked what each one pays, a small model adds the costs up and stops. Code counts the people who are listed. */
import type { Step } from '@kohana/core';
import { sureAnswer } from './confirm.ts';
import { linesOf } from './support.ts';

const SURE = 0.8;
const LONGEST_NAME = 12;
const AMOUNTS = { zh: ['总共', '每人'], en: ['total', 'each'] } as const;

/** The sum divided among them, where the material has one list of names and a share is asked for. */
export async function perHead(step: Step, sum: string, material: string): Promise<string> {
  const [names, rival] = linesOf(material)
    .map((line) => (/^[^\d:：]+[:：] ?(\D+)$/.exec(line)?.[1] ?? '').split(/ *(?:[、，,]| and ) */).filter(Boolean))
    .filter((list) => list.length > 1 && list.every((name) => name.length <= LONGEST_NAME));
  if (!names || rival || !/^[\d.]+(?: \+ [\d.]+)+$/.test(sum)) return sum;
  const [total, share] = AMOUNTS[step.turn.language];
  const wanted = await sureAnswer(step, `Which amount does it ask for: ${total}, or ${share}?`, [total, share], SURE);
  return wanted === share ? `(${sum}) / ${names.length}` : sum;
}
