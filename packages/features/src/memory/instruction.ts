// Tells whether the words after "from now on" instruct the assistant.

import { clausesOf, isQuestion } from './wording.ts';

/** Said to an assistant even with nothing before them: 「以后用中文」. */
const ADDRESSING =
  '使?用(?![得不处途功心])|[叫喊问]我|称呼|回答|回复|把|保存|简[短洁单]一?[点些]|详细|直接|[说讲][中英日]文|告诉我|提醒我|跟我';
/** These need a word that makes them an order: 「都写日期」, but not 「以后写小说为生」. */
const DOING = `${ADDRESSING}|[写说讲存放给加带列标附按分改删发问]|以|保[持留]|注明|翻译|检查|确认|解释|总结|控制|避免|省略|引用|输出|覆盖|简[短洁]`;
const ORDERING = '都|一律|统一|默认|尽量|记得|务必|必须|每次|先|只|要|别|不用|不许|不准|少|你就?';

const ZH = {
  opening: new RegExp(
    `^请|^[就也]?(?:${ADDRESSING}|[帮给]我)|^(?:别|不要)再?(?:这么|那么|太|总|老)|保?存[到在为成]|^的?(?:回答|回复)`,
  ),
  ordered: new RegExp(`(?:${ORDERING})[再请]?(?:${DOING})`),
  /** A wish, a forecast, or what someone else will do. */
  tells:
    /^(?:我(?![说问让发的给叫]|希望你)|[咱他她]|大家|人[们人类])|(?<![开周例晨班年])会(?![议话])|可能|也许|说不定|^[还也就都不]*想|打算|越来越|就好了/,
};
const EN = {
  ordered:
    /^(?:(?:just|only|also|first) )*(?:please|always|never|do not|don['’]?t|stop|avoid|answer|reply|respond|use|write|call|speak|talk|ask|address|refer|say|tell|keep|be|give|show|put|save|add|include|start|begin|end|sign|format|translate|explain|cite|list|make|skip|leave|treat|assume|check|remind|summari[sz]e)\b(?! (?:is|are|will)\b)|^you(?: should| must| need to| have to| are to|(?: will|['’]ll)? (?:always|never|only|answer|reply|call|speak|use|write))\b|^i(?: want| need|(?: would|['’]d) like) (?:you to|your)\b|^(?:(?:all|every|your|the) )*(?:answers?|repl(?:y|ies)|responses?|files?) (?:should|must)\b/i,
  condition: /^(?:when(?:ever)?|if|before|after|for|in|every time)\b/i,
};
const COURTESY = /^(?:好吗|好不好|可以吗|行吗|知道了?吗|记住了吗|ok(?:ay)?|got it)\W*$/i;

/** A tag such as 「好吗？」, which wants no answer of its own. */
export function isCourtesy(clause: string): boolean {
  return COURTESY.test(clause);
}

export function holdsQuestion(text: string): boolean {
  const clauses = clausesOf(text);
  return clauses.some((clause, index) => {
    // In 「我问什么，你都先给结论」 the question word is part of the rule.
    const isCondition = /[^吗呢][，,]\s*$/.test(clause) && /^你?(?:都|就|一律)/.test(clauses[index + 1] ?? '');
    return isQuestion(clause) && !isCondition && !isCourtesy(clause);
  });
}

/** Whether what follows 「以后」 or "from now on" tells the assistant what to do. In doubt, it does not. */
export function instructs(body: string): boolean {
  const clauses = clausesOf(body);
  const [first = ''] = clauses;
  if (EN.ordered.test(first)) return true;
  if (EN.condition.test(first)) return clauses.some((clause) => EN.ordered.test(clause));
  if (ZH.tells.test(first)) return false;
  return ZH.opening.test(first) || clauses.some((clause) => ZH.ordered.test(clause) && !ZH.tells.test(clause));
}
