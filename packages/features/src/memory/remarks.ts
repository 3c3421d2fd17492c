// Picks out what a message says about the user in passing, and how sure it is.

import type { Confidence } from '@kohana/core';
import { factOf } from './facts.ts';
import { clausesOf, isQuestion, withoutEndMarks } from './wording.ts';

export interface Remark {
  text: string;
  confidence: Confidence;
}

/** A longer message is pasted or written for someone else, and its "I" need not be the user. */
const LONGEST_MESSAGE = 300;
const LONGEST_REMARK = 100;

const OTHERS_WORDS =
  /[“「『"`]|(?<!\d)[:：](?!\/)|\n.*\n|翻译|译成|润色|改写|续写|校对|造句|扮演|假[如设装]|如果|比如|例如|[他她]说|怎么说|\b(?:translate|proofread|rewrite|pretend|imagine|suppose|role-?play|if|says?|said)\b/i;
const OPENING =
  /^(?:其实|对了|顺便说一下|另外|因为|不过|但是|而且|(?:actually|btw|by the way|also|and|but|because|since|well)\b)[\s,，]*/i;
const FIRST_PERSON = /^(?:我(?!们)|(?:my|i|i['’]m)\s)/i;
/** About the conversation, or true only for the moment. */
const PASSING =
  /[你您这那它]|第[一二三\d]|刚才|文件|\.(?:md|txt|docx|pdf|xlsx|csv)\b|问题是|意思是|^我是(?:说|想|在|不是|要|来)|\b(?:you|your|this|that|it|these|those|them|one|question|point|bit|little)\b/i;
const HEDGE =
  /可能|好像|大概|也许|似乎|应该|有点|有时候?|最近|今天|暂时|\b(?:maybe|probably|perhaps|might|sometimes|kind of|sort of|lately|today|i think|i guess)\b ?/gi;

/** "My email is not working" gives no address. */
const COMPLAINT = /是(?:错|对|空)的|\b(?:is|are) (?:not|too|so|very|still|down|wrong|full|broken|missing|\w+ing)\b/i;

const CERTAIN = /^我.{0,6}对.+过敏|^i(?: am|['’]m) (?:allergic to|vegan|(?:a )?vegetarian)/i;
const LIKELY =
  /^我(?:平时|一直|比较|特别|非常|真的|现在|很|最|不太?|也|挺)*(?:喜欢|讨厌|爱[吃喝看听]|习惯)..|^我(?:不|不能)[吃喝].|^我(?:养了|来自|毕业于).|^我是(?:一[名位个]|个)?.{0,8}(?:生|师|员|家|者|人|编辑|经理|会计|护士)$|^我有.{1,2}个(?:孩子|儿子|女儿)|^i (?:really |don['’]t |do not )?(?:like|love|hate|enjoy|dislike) \w|^i (?:don['’]t|do not|can['’]t) (?:eat|drink) |^i(?: am|['’]m) (?:an? (?:\w+ ){0,2}\w+(?:er|or|ist|ent|ant|ian|urse)$|from )|^i work as |^i have (?:a|two|three) (?:cat|dog|son|daughter|kid|child)/i;

function confidenceOf(clause: string): Confidence | undefined {
  const firm = clause.replace(HEDGE, '');
  if (!FIRST_PERSON.test(firm) || PASSING.test(firm) || isQuestion(clause)) return undefined;
  const fact = factOf(firm);
  const isFact =
    fact &&
    fact.value.length <= 40 &&
    !COMPLAINT.test(firm) &&
    !(fact.slot === 'name' && /^\p{sc=Han}{5}|外卖|车/u.test(fact.value));
  const level = isFact || CERTAIN.test(firm) ? 'high' : LIKELY.test(firm) ? 'medium' : undefined;
  return level && firm !== clause ? 'low' : level;
}

/** What the user says about themselves in passing. */
export function remarksIn(message: string): Remark[] {
  if (message.length > LONGEST_MESSAGE || OTHERS_WORDS.test(message)) return [];
  const joined = message.replace(/(?<=[换改变]了)[，,]\s*(?=现在|新)/, ' ');
  return clausesOf(joined)
    .flatMap((clause) => clause.split(/ (?:and|but|so) (?=(?:i|my|please|can|what)\b)/i))
    .flatMap((clause) => {
      const text = withoutEndMarks(clause.trim().replace(OPENING, ''));
      const confidence = text.length <= LONGEST_REMARK && confidenceOf(text);
      return confidence ? [{ text, confidence }] : [];
    });
}
