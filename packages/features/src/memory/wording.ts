// Cuts statements into clauses and key words, in one spelling, so that they can be compared.

import { CJK, foldText, searchTerms } from '@kohana/core';

/** Ways of naming one thing, so that a question about 电话 finds the memory about 手机号. */
const SYNONYMS: [RegExp, string][] = [
  [/手机号码?|电话号码?|联系电话|手机(?=[是:]?\s*\d{5}|是?多少)/g, '电话'],
  [/电子邮箱|电子邮件地址|邮箱地址|邮件地址/g, '邮箱'],
  [/家庭住址|家庭地址|住址/g, '地址'],
  [/姓名/g, '名字'],
  [/我是谁/g, '我叫什么名字'],
  [/\bwho am i\b/g, 'what is my name'],
  [/我妈(?!妈)|我的?母亲/g, '我妈妈'],
  [/我爸(?!爸)|我的?父亲/g, '我爸爸'],
  [
    /\b(?:(?:mobile|cell) ?(?:phone )?number|(?:tele)?phone number|(?:mobile|cell|phone)(?= is \+?\(?\d))/g,
    'telephone',
  ],
  [/\be-?mail(?: address)?/g, 'email'],
  [/\bfavourite\b/g, 'favorite'],
  [/\bcolour/g, 'color'],
  [/\b(?:mum|mom)\b/g, 'mother'],
  [/\bdad\b/g, 'father'],
  [/\bi'm\b/g, 'i am'],
  [/\b(what|where|when|who)'?s\b/g, '$1 is'],
];

const wordSet = (words: string) => new Set(words.split(' '));

/** Words that say nothing of what a message is about. */
const FILLER = wordSet(
  '我 我的 我们 我家 我是 我在 我要 我想 你 你的 您 他 她 它 的 了 是 在 有 和 与 跟 对 给 把 被 让 请 帮 帮我 吗 呢 吧 啊 呀 哦 嘛 也 都 就 还 很 太 最 ' +
    '不 没 没有 一 个 一个 一下 一些 一点 一首 一篇 一份 一只 首 篇 份 只 这 那 这个 那个 这些 什么 啥 哪 哪里 哪儿 哪个 哪些 谁 多少 几 怎么 怎么样 如何 为什么 ' +
    '可以 能 会 要 想 写 做 看 看看 说 用 去 来 到 上 下 里 中 再 好 点 为 成 得 过 着 关于 告诉 知道 记得 现在 今天 以后 时候 是不是 有没有 来着 事 事情 什么时候 ' +
    "a an the i me my mine we our you your he she it its they them his her is am are was were be been do does did don't have has had to of in on at for " +
    'with from by about and or but not no so if as that this these those what which who whom where when why how can could would should will please ' +
    'tell give make write get know remember some any there now today just again also very want need help up out s t',
);

/** Words in so many memories that they count for little. */
const COMMON = wordSet(
  '喜欢 不喜欢 叫 名字 每天 每周 时间 文件 工作 like lov nam call favorit fil tim work use every alway',
);

const IS_CJK = new RegExp(`[${CJK}]`, 'u');
const CJK_CHARACTERS = new RegExp(`[${CJK}]`, 'gu');

/** One spelling for comparing: width, case and synonyms are evened out. */
export function canonical(text: string): string {
  const plain = foldText(text).replaceAll('’', "'");
  return SYNONYMS.reduce((evened, [pattern, word]) => evened.replace(pattern, word), plain).trim();
}

/** Without spaces and punctuation. A sign or a point inside a number stays, and so does the `++` of C++. */
export function bare(text: string): string {
  return text.replace(/(?<=\d)[.:](?=\d)|(?<!\d)-(?=\d)|[+#]|([^\p{L}\p{N}])/gu, (mark, noise) => (noise ? '' : mark));
}

export function sameWords(one: string, other: string): boolean {
  return bare(canonical(one)) === bare(canonical(other));
}

function stem(word: string): string {
  return word.length > 3 ? word.replace(/(?<=[a-z]{3})(?:ies|ic|ing|ed|es|(?<!s)s|[ey])$/, '') : word;
}

/** What the index holds of a text: its words, and for CJK its pairs and single characters. */
export function indexTerms(text: string): string[] {
  const evened = canonical(text);
  return [...searchTerms(evened).map(stem), ...(evened.match(CJK_CHARACTERS) ?? [])];
}

let segmenter: Intl.Segmenter | undefined;

/** The words that carry a text's meaning, each with its weight. */
export function keywords(text: string): Map<string, number> {
  const words = new Map<string, number>();
  for (const [run] of canonical(text).matchAll(new RegExp(`[${CJK}]+|(?:(?![${CJK}])[\\p{L}\\p{N}])+`, 'gu'))) {
    const isCjk = IS_CJK.test(run);
    if (isCjk) segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' });
    const parts = isCjk && segmenter ? Array.from(segmenter.segment(run), ({ segment }) => segment) : [run];
    for (const part of parts) {
      // The dictionary joins a pronoun or a particle to its neighbour: 我住, 的猫.
      const word = isCjk ? part.replace(/^[我你的]+(?=.)|(?<=.)[在了吗叫]$/g, '') : stem(part);
      if (FILLER.has(part) || FILLER.has(word)) continue;
      words.set(word, COMMON.has(word) ? 0.35 : word.length === 1 ? 0.7 : 1);
    }
  }
  return words;
}

/** From 0 to 1: the share of words, and of CJK pairs, that two texts have in common. */
export function similarity(one: string, other: string): number {
  const termsOf = (text: string) => {
    const terms = searchTerms(canonical(text).replace(/[的了很呀啊哦吧]/g, ''));
    return new Set(terms.filter((term) => !/^(a|an|the|is|am|are|really|very)$/.test(term)).map(stem));
  };
  const [first, second] = [termsOf(one), termsOf(other)];
  const shared = [...first].filter((term) => second.has(term)).length;
  return (2 * shared) / (first.size + second.size || 1);
}

/** Clauses with their closing marks and spaces: joined, they are the text. */
export function clausesOf(text: string): string[] {
  const end =
    /(?<=[，。；！？\n]|[,;.!?]\s|[,;!?](?=\p{sc=Han}))(?![\s，。；！？”」）)])(?<!\b(?:Mr|Mrs|Ms|Dr|St|e\.g|i\.e)\.\s)/u;
  return text.split(end);
}

export function withoutEndMarks(text: string): string {
  return text.trim().replace(/[\s，。；！,;.!~～]{1,20}$/, '');
}

const ASKS = {
  zh: /[吗么呢]$|什么|怎么|怎样|如何|为何|多少|多久|哪[里儿个些天年]|是不是|会不会|能不能|可不可以|有没有|要不要|是否|是谁|是啥|叫啥|在哪|几[点号岁个]|咋|了没有?$/,
  en: /^(?:what|who|whose|where|why|how|which|when (?:is|was|do|does|did|will)|(?:do|did|can|could|will|would|should|have) (?:i|you|we)|is|are|am|does)\b/i,
};

export function isQuestion(clause: string): boolean {
  const text = withoutEndMarks(clause);
  // 「什么都不吃」 and 「不管多少」 state something.
  const asking = text.replace(
    /(?:什么|怎么|哪[里儿]).{0,3}[都也]|(?:不管|无论|不论|不怎么|没什么|没多少|那么|这么).*/g,
    '',
  );
  return /[?？]$/.test(text) || ASKS.zh.test(asking) || ASKS.en.test(text);
}
