// Finds an order to remember or forget in a message.

import type { MemoryItem } from '@kohana/core';
import { factOf, slotNamed } from './facts.ts';
import { holdsQuestion, instructs, isCourtesy } from './instruction.ts';
import { clausesOf, isQuestion, withoutEndMarks } from './wording.ts';

export interface Order {
  verb: 'remember' | 'forget';
  /** Empty where the order only points: "remember this", 「忘记刚才的」. */
  text: string;
  kind: MemoryItem['kind'];
  /** The message holds more than the order, so the model is to get it too. */
  hasTask: boolean;
}

/** A longer message is a document, and what it says is not the user's order. */
const LONGEST_MESSAGE = 6000;

const LEAD_IN =
  /^(?:(?:好的?|对了|嗯+|哦|另外|还有|顺便|那么?|你好|谢谢|ok(?:ay)?\b|also\b|and\b|oh\b|hey\b|hi\b|btw\b|by the way\b|thanks\b)[\s，,。.!！]*)+/i;
const REMEMBER =
  /^(?:请|麻烦|你|要|给我|帮我|替我|一定|务必|千万|再)*(?:记住(?![了没不])|记一下|记下来?(?!了)|牢记|記住|别忘[了记](?=我))(?:一下|哦|啊|哈|(?:以?下面?的?(?:内容|信息|几点)|我的话|这一?点)(?=[:：]))?[\s:：,，。!！]*|^(?:here['’]s )?(?:(?:something|one thing|a thing) (?:for you )?)?(?:i(?:['’]d like| would like| want| need) you )?to remember(?:\s*:| that\b| this:)\s*|^(?:please,? )?(?:remember|keep in mind|bear in mind|memori[sz]e|(?:don['’]?t|do not|never) forget)\b(?: this(?=\s*:)| that\b(?!\W*$))?[\s:,]*/i;
const ASKS_TO_REMEMBER =
  /^你?(?:能不能|可以|能)(?:帮我)?记住[\s:：]*(.+?)吗?[?？]*$|^(?:can|could|will|would) you (?:please )?remember (?:that )?(.+?)\??$/is;
const FORGET =
  /^(?:请|麻烦|你|帮我|给我)*(?:忘记|忘掉|忘記|(?:别|不要|不用)再?记住?)[\s:：]*(.*)$|^请?把(.+?)(?:给?忘[了掉记]+|从记忆[里中]删[掉除]了?)吧?$|^请?删[除掉](.+?)的?记忆$|^(?:please,? )?forget\b(?: about| that(?= \w))?[\s:]*(.*)$/is;

const FROM_NOW =
  /^请?你?(?:以后|今后|往后|从今以后|从今往后|从现在[起开]始?|以後)[\s,，]*|^(?:from now on|going forward|in (?:the )?future(?=,| please| always))[\s,]*/i;
const PREFERS =
  /^我(?:比较|更|个人)?偏[好爱]|^i(?: would|['’]d)? prefer\b|^(?:please )?(?:always|never) (?:answer|reply|respond|use|write|call|speak|ask|address|say|keep)\b/i;
const NOT_AN_ORDER =
  /^(?:再[说聊谈看议见]|见$|的(?!回答|回复|文件|周报|文章|邮件)|有[空机时问]|请?多多?(?:关照|指教)|吧|$)/;
const HOLDS_ALWAYS =
  /以后|今后|每次|总是|永远|一律|默认|偏好|(?:回答|回复)[要时得用简]|[文语](?:回答|回复)|^(?:叫|称呼)我|\b(?:always|never|every time|whenever|prefer|from now on|call me)\b/i;

const POINTS =
  /^(?:这个?|那个?|它|这一?[点条些句]话?|这件事|这些(?:内容|信息)?|这[个份]文[件档]|刚[才刚]?(?:说的|记的|那[条句个]|的)?话?|上一?条|上面的?(?:内容|话)?|我(?:刚才)?说的话?|this(?: file| document)?|that|it|what i (?:just )?said|the last one)?吧?$/i;
/** "Remember to save it as a.md" is about the work in hand. */
const FOR_THIS_TASK =
  /^(?:保存|另存|存)[成为到]|^保存$|^不?(?:要|别|先)(?:保存|存[成为到]|另存|加|改|用|写|押韵|删|检查|分段|换行|翻译|超过|控制|保[留持])|^(?:not )?to (?:save|add|use|write|keep|include|put|make|check|change|fix|delete|remove|cite|translate|format|rhyme|mention|close|run|update)\b|^(?:not )?to .*\b(?:it|this|them|\w+\.[a-z]{2,4})\b|^[要把别].*(?:[它这]|\.[a-z]{2,4}\b)|^the (?:title|heading|date)$/i;
const TASK = {
  asked:
    /^(?:(?:然后|接着|接下来|顺便|另外|再|并且?|现在|那|先)[,，\s]*)*(?:请你?|麻烦你?)?(?:帮我|替我|给我|告诉我)|^(?:(?:and|then|now|also|so|next),? )*(?:please )?(?:help me|tell me|give me|show me|can you|could you)\b/i,
  bare: /^(?:(?:然后|接着|接下来|顺便|另外|再|并且?|现在|那|先)[,，\s]*)*请?(?:写(?!作|在|得)|把|读一?下|翻译|总结|整理|列|查|找|推荐|生成|创建|新建|保存|打开|修?改(?![成为到了])|算|看[看一]|做[一个份]|画|发[一个给]|提醒|继续|介绍|解释)|^(?:(?:and|then|now|also|so|next),? )*(?:please )?(?:write|draft|read|translate|summari[sz]e|list|find|suggest|recommend|create|make|save|open|edit|fix|plan|send|remind|explain|continue|add|put)\b/i,
  now: /^(?:现在|接下来|顺便|这次|先帮|然后(?:帮|给|替)我|(?:and )?now\b|for now\b|(?:and )?then help\b)/i,
};
const JOINED_TASK =
  /(?<=[^\s，,。.])(?=(?:然后|顺便|接着)再?(?:帮我|给我|替我|写|把))|(?<=\w) (?=and (?:then |now |also )?(?:write|draft|create|save|suggest|recommend|tell me|help me|give me)\b)/i;

/** 「记一下……，保存到 a.md」 asks for a note in a file. */
const NOTE_IN_FILE = /^[^住]{0,6}记一?下.*(?:保存|存[到进为]|写[到进入]|\.(?:md|txt)\b)/s;
/** It leans on what is in the chat, or bears on the work in hand, so the model should hear it now. */
const CONCERNS_CHAT = /这[样种个]|上面|刚才|\b(?:like this|this way|must|should|needs to)\b/i;

/** Cuts off what follows an order: a request or a question. In a rule, "first…, then…" is the rule's own wording. */
function splitTask(body: string, isRule: boolean): { text: string; hasTask: boolean } {
  const clauses = clausesOf(body).flatMap((clause) => (isRule ? clause : clause.split(JOINED_TASK)));
  const at = clauses.findIndex((clause, index) => {
    if (index === 0) return false;
    const startsSentence = /[。！!.\n]\s*$/.test(clauses[index - 1] ?? '');
    if (!isRule) return isQuestion(clause) || TASK.asked.test(clause) || TASK.bare.test(clause);
    return /[?？]\s*$/.test(clause) || TASK.now.test(clause) || (startsSentence && TASK.asked.test(clause));
  });
  const kept = at < 0 ? clauses : clauses.slice(0, at);
  const rest = clauses.slice(kept.length).join('');
  // A sentence after the order may be a request in words that no list has; the model should see it.
  const mayAsk = kept
    .slice(1)
    .some((clause, index) => /[。！!.]\s*$/.test(kept[index] ?? '') && !/^(?:我|my\b|i\b)/i.test(clause));
  const text = withoutEndMarks(kept.join('')).replace(/[,，。.]\s*(?:谢谢你?|thanks|thank you|please)$/i, '');
  const mayOrder = isRule && kept.slice(1).some((clause) => TASK.asked.test(clause));
  return { text, hasTask: mayAsk || mayOrder || (at >= 0 && !isCourtesy(rest)) };
}

function remembering(body: string, isMarked: boolean): Order | undefined {
  const kind = kindOf(body);
  const { text, hasTask } = splitTask(body, kind === 'rule');
  // "Remember my birthday" names a fact and does not give it.
  const lacksValue =
    /^(?:我的|my )/i.test(text) &&
    !factOf(text) &&
    !/\d/.test(text) &&
    slotNamed(text) &&
    !/\b(?:is|are|am)\b|[是叫]/i.test(text);
  if (POINTS.test(text) || lacksValue) return hasTask ? undefined : { verb: 'remember', text: '', kind, hasTask };
  const first = clausesOf(body)[0] ?? '';
  const asks = isMarked ? /[?？]\s*$/.test(first) : isQuestion(first) || /^when\b|的(?:方法|技巧|诀窍)$/i.test(text);
  if (asks && !(kind === 'rule' && !/[?？吗]\s*$/.test(first))) return undefined;
  const isForTask = kind === 'fact' && FOR_THIS_TASK.test(text) && !factOf(text);
  return isForTask && !isMarked
    ? undefined
    : { verb: 'remember', text, kind, hasTask: hasTask || isForTask || (!factOf(text) && CONCERNS_CHAT.test(text)) };
}

function orderAtStart(message: string): Order | undefined {
  const marker = REMEMBER.exec(message)?.[0];
  if (marker && NOTE_IN_FILE.test(message)) return undefined;
  if (marker) return remembering(message.slice(marker.length), /(?:[:：]|that)\s*$/i.test(marker));
  const asked = ASKS_TO_REMEMBER.exec(message)?.slice(1).find(Boolean);
  if (asked && (factOf(asked) || /remember that/i.test(message))) return remembering(asked, false);

  const fromNow = FROM_NOW.exec(message)?.[0];
  if (!fromNow && !PREFERS.test(message)) return undefined;
  const { text, hasTask } = splitTask(message, !/^我|^i\b/i.test(message));
  const body = text.slice(fromNow?.length ?? 0);
  if (NOT_AN_ORDER.test(body) || holdsQuestion(message.slice(fromNow?.length ?? 0))) return undefined;
  if (/^[都就要也]*这样[吧做写]?$/.test(body)) return { verb: 'remember', text: '', kind: 'rule', hasTask };
  // "I prefer the second one" chooses among what the model offered.
  if (
    !fromNow &&
    /第[一二三四\d]|[这那前后][个种版者]|\b(?:this|that|one|first|second|third|former|latter|option|it)\b/i.test(body)
  )
    return undefined;
  if (fromNow && !instructs(body)) return undefined;
  return { verb: 'remember', text, kind: 'rule', hasTask: hasTask || CONCERNS_CHAT.test(body) };
}

function forgetting(message: string): Order | undefined {
  const [first = '', ...others] = clausesOf(message);
  const found = FORGET.exec(withoutEndMarks(first));
  // 忘记我的学号了 tells of a lapse, and so may 忘记 before a further clause. Only a clear wish deletes.
  const mayBeLapse = /^忘[记記](?![:：])/.test(first) && (others.length > 0 || /[了啦]\W*$/.test(first));
  if (!found || isQuestion(first) || mayBeLapse) return undefined;
  const text = (found.slice(1).find(Boolean) ?? '').replace(/^关于|的事情?吧?$|[吧了]$/g, '').trim();
  // "Forget it" and 「忘了」 drop a subject, not a memory.
  if (/^(?:it|about it)?$/i.test(text)) return undefined;
  return { verb: 'forget', text: POINTS.test(text) ? '' : text, kind: 'fact', hasTask: others.length > 0 };
}

/**
 * Whether the message could as well be talk: 记住单词太难了, 以后要写论文了. A sure order is set off by a mark or a
 * 请, is about the user or the assistant, or states a fact with a value.
 */
export function isDoubtful({ verb, text, kind }: Order, whole: string): boolean {
  const message = whole.trim().replace(LEAD_IN, '');
  if (verb === 'forget' || !text) return false;
  if (/^[以今往]后/.test(message)) return /了$/.test(text) && !/[你我别]|不[要用]|就[好行]了$/.test(text);
  return /^(?:记住|记一下|记下|牢记)[^\s:：,，我]/.test(message) && kind === 'fact' && !factOf(text);
}

/** The explicit order in a message, if it has one. */
export function orderIn(whole: string): Order | undefined {
  if (whole.length > LONGEST_MESSAGE) return undefined;
  const message = whole.trim().replace(LEAD_IN, '');
  const opening = orderAtStart(message) ?? forgetting(message);
  if (opening) return opening;
  // After a colon or a quotation mark comes someone else's text, given to be translated or mended.
  if (message.length > 300 || /[:：“「"`\n]/.test(message.replace(/(?:记住|remember)[:：]|\d:\d/gi, '')))
    return undefined;
  const clauses = clausesOf(message);
  for (let index = 1; index < clauses.length; index++) {
    const rest = clauses.slice(index).join('').replace(LEAD_IN, '');
    const order = REMEMBER.test(rest) || FROM_NOW.test(rest) ? orderAtStart(rest) : undefined;
    if (!order || (order.kind === 'fact' && FROM_NOW.test(rest))) continue;
    // 「我对花生过敏，记住」
    if (!order.text) return remembering(clauses.slice(0, index).join(''), false);
    if (order.kind === 'rule' || /^(?:我|my\b|i\b)/i.test(order.text)) return { ...order, hasTask: true };
  }
  return undefined;
}

/** For a text with no order around it. */
export function kindOf(text: string): MemoryItem['kind'] {
  return HOLDS_ALWAYS.test(clausesOf(text)[0] ?? '') ? 'rule' : 'fact';
}
