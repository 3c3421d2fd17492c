/** Asked what each one pays, a small model adds the costs up and stops. Code counts the people. */
import { CHINESE_NUMBER, ENGLISH_NUMBER, foldText, numberOf, type Step } from '@kohana/core';
import { sureAnswer } from './confirm.ts';
import { linesOf } from './support.ts';

const SURE = 0.8;
const LONGEST_NAME = 12;
const AMOUNTS = { zh: ['总共', '每人'], en: ['total', 'each'] } as const;

const PEOPLE = new RegExp(`(${CHINESE_NUMBER}|\\b${ENGLISH_NUMBER}) ?(?:个?人|people|of us)`);

/** How many the request or the material counts, or its one list of names has. */
function headsIn(request: string, material: string): number | undefined {
  const [, count] = PEOPLE.exec(foldText(request)) ?? [];
  if (count && numberOf(count) > 1) return numberOf(count);
  const [stated, other] = linesOf(material)
    .flatMap((line) => PEOPLE.exec(foldText(line))?.[1] ?? [])
    .filter((one) => numberOf(one) > 1);
  if (stated && !other) return numberOf(stated);
  const [names, rival] = linesOf(material)
    .map((line) => (/^[^\d:：]+[:：] ?(\D+)$/.exec(line)?.[1] ?? '').split(/ *(?:[、，,]| and ) */).filter(Boolean))
    .filter((list) => list.length > 1 && list.every((name) => name.length <= LONGEST_NAME));
  return rival ? undefined : names?.length;
}

/** The sum divided among them, where a share is asked for. */
export async function perHead(step: Step, sum: string, material: string): Promise<string> {
  const heads = headsIn(step.request, material);
  if (!heads || !/^[\d.]+(?: \+ [\d.]+)+$/.test(sum)) return sum;
  const [total, share] = AMOUNTS[step.turn.language];
  const wanted = await sureAnswer(step, `Which amount does it ask for: ${total}, or ${share}?`, [total, share], SURE);
  return wanted === share ? `(${sum}) / ${heads}` : sum;
}
