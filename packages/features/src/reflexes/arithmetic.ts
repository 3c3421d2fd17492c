// Works out a message that is nothing but arithmetic.

import { numberOf, workOut } from '@kohana/core';

const WORDS: [RegExp, string][] = [
  [/(?<=\d),(?=\d{3}(?!\d))/g, ''],
  [/的平方| squared/g, '^2'],
  [/的立方| cubed/g, '^3'],
  [/的(\d+)次方/g, '^$1'],
  [/\*\*|to the power of/g, '^'],
  [/加上?|plus/g, '+'],
  [/减去?|minus|−/g, '-'],
  [/乘以?|times|multiplied by|×|(?<=[\d)]\s*)x(?=\s*[\d(])|(?<=%\s*)of|的(?=\s*[\d.]+%)/g, '*'],
  [/除以|divided by|÷/g, '/'],
];

const ASKING =
  /^(?:请问|请?(?:帮我)?(?:计算|算)(?:一下|算)?|what(?: is|'?s)|how much is|calculate|compute)[\s:,]*|\s*(?:=|等于|是|得|equals?)\s*(?:多少|几|what)?[呢呀啊]?$/g;

/** Up to 九十九; 一百五 and the like are left to the model. */
function withDigits(text: string): string {
  return text.replace(
    /(?<![\d百千万])(?:[二三四五六七八九]?十)?[零一二两三四五六七八九]?(?![\d百千万十下零一二两三四五六七八九])/g,
    (numeral) => numeral && String(numberOf(numeral)),
  );
}

/** `3 × 4 = 12` for a message that is a sum and nothing else. `isAsked` tells "what is 3-5" from a bare "3-5". */
export function arithmeticIn(message: string): { sum: string | undefined; isAsked: boolean } | undefined {
  const asked = message.replace(ASKING, '');
  const isAsked = asked !== message;
  const text = WORDS.reduce((spelled, [word, sign]) => spelled.replace(word, sign), withDigits(asked)).trim();
  if (!/^[\d\s.%()+*/^-]+$/.test(text) || !/[\d)%]\s*[+*/^-]/.test(text)) return undefined;
  // Dates, phone numbers, ranges and scores are written with the same signs.
  const isLookalike = /^\d+(?:[-/]\d+)+$|^\(\d+\)|(?<![\d.])0\d/.test(asked) && !/[+*^]/.test(text);
  if (isLookalike && (!isAsked || /^\d{4}([-/])\d\d?\1\d\d?$/.test(asked))) return undefined;
  // People mean "200 + 10%" as 220, and arithmetic does not.
  if (/[\d)]\s*[+-]\s*[\d.]+%(?!\s*\*)/.test(text)) return undefined;
  try {
    const sum = workOut(text);
    return sum === undefined ? undefined : { sum, isAsked };
  } catch {
    return { sum: undefined, isAsked };
  }
}
