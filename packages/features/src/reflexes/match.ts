// Recognises the few whole messages that a reflex answers.

import { foldText } from '@kohana/core';
import { arithmeticIn } from './arithmetic.ts';

const LONGEST_MESSAGE = 120;

/** Each is tried on the whole message, less its punctuation, closing particles and the persona's name. */
const PHRASES = {
  greeting:
    /^(?:[你您]好|(?:你好){2}|嗨|哈[喽啰罗]|嘿|早|早安|(?:早上|上午|中午|下午|晚上)好|在吗|在不在|在么|(?:hi|hello|hey|hiya|howdy)(?: there)?|good (?:morning|afternoon|evening)|morning|are you there)$/,
  thanks:
    /^(?:(?:好的?|太好了|很好) ?)?(?:(?:非常|十分|太)?(?:[谢謝]{2}|感谢|多谢)[你您]?了?|谢了|谢|辛苦你?了)$|^(?:(?:ok|okay|great|perfect) )?(?:thanks(?: a lot| so much)?|thank you(?: so much| very much)?|many thanks|thx|ty|much appreciated)$/,
  goodbye:
    /^(?:再见|再見|拜拜|拜|晚安|回头见|明天见|下次见|回见|我先?走了|bye(?: bye)?|good ?bye|good ?night|see (?:you|ya)(?: later| tomorrow| soon)?)$/,
  time: /^(?:(?:现在是?)?几点钟?了?|现在是?什么时[间候]了?|(?:现在|当前)的?时间(?:是多少)?|what time is it(?: now)?|what(?: is|'?s) the time(?: now)?|(?:the )?current time|time now)$/,
  date: /^(?:今天是?(?:几月)?几[号日]了?(?: ?(?:星期|周|礼拜)几)?|今天是?(?:星期|周|礼拜)几了?|今天是?多少号|今天的?日期(?:是多少|是什么)?|what(?: is|'?s) (?:the date(?: today)?|today'?s date)|what (?:day|date) is (?:it(?: today)?|today)|today'?s date)$/,
  identity:
    /^(?:[你您]是谁|你是誰|你叫(?:什么|啥)(?:名字)?|你的名字是什么|(?:介绍一下你自己|自我介绍一下)|who are you|what(?: is|'?s) your name|introduce yourself)$/,
  status: /^(?:(?:系统|运行|当前|查看)?状态|(?:system |show )?status)$/,
  help: /^(?:帮助|使用帮助|你(?:都)?(?:能|会|可以)(?:帮我)?(?:做|干)些?(?:什么|啥)|你会什么|你有(?:什么|哪些)功能|help|what can you do(?: for me)?|how do i use you)$/,
};

export type ReflexKind = keyof typeof PHRASES | 'arithmetic';

export interface Reflex {
  kind: ReflexKind;
  /** For arithmetic. Absent where it divides by zero. */
  sum?: string;
  /** The same words could be the answer to a question that the model has just asked, or lean on what it said. */
  mayFollowOn: boolean;
}

export function reflexIn(message: string, personaName: () => string): Reflex | undefined {
  if (message.length > LONGEST_MESSAGE) return undefined;
  // NFKC would turn 2² into 22.
  const plain = message.replace(/[²³]/g, (raised) => (raised === '²' ? '^2' : '^3'));
  if (/[\p{No}]/u.test(plain)) return undefined;
  const text = foldText(plain).replaceAll('’', "'").trim();
  const arithmetic = arithmeticIn(text.replace(/[\s?。]+$|\.$/g, ''));
  if (arithmetic) return { kind: 'arithmetic', sum: arithmetic.sum, mayFollowOn: !arithmetic.isAsked };

  const spaced = (words: string) => words.replace(/[^\p{L}\p{N}']+/gu, ' ').trim();
  const kindOf = (words: string) => {
    const phrase = words.trim().replace(/^请问 ?|[呀啊啦哦呢哈哟咯 ]+$| please$/g, '');
    return (Object.keys(PHRASES) as (keyof typeof PHRASES)[]).find((kind) => PHRASES[kind].test(phrase));
  };
  const words = spaced(text);
  const withoutName = () => {
    const name = spaced(foldText(personaName()));
    return words.startsWith(name) ? words.slice(name.length) : words.endsWith(name) ? words.slice(0, -name.length) : '';
  };
  const kind = kindOf(words) ?? kindOf(withoutName());
  // After talk of a meeting, a bare 「几点？」 asks when that is.
  return kind && { kind, mayFollowOn: kind === 'time' && /^几点钟?[呀啊呢]?$/.test(words) };
}
