// Searches a long text by its words: picks a query's key terms, cuts the text into passages, and ranks them.

import { foldText } from './fold.ts';
import { searchTerms } from './search-terms.ts';

export interface Span {
  start: number;
  end: number;
}

export interface Hit extends Span {
  score: number;
  /** The share of the query's terms that the passage holds. */
  coverage: number;
}

const PASSAGE_CHARACTERS = 420;
const MOST_TERMS = 80;

const CHINESE_FILLER =
  /为什么|什么时候|什么|怎么样?|如何|多少|哪[里儿些个一天]?|是否|是不是|有没有|请问|告诉我|(?<![高初大])一下|[这那][个些里]?|[他她它我你]们?|[的了是在吗呢吧啊着和与把被就都也很谁]/g;
const ENGLISH_FILLER = new Set(
  (
    'a an the and or but if of to in on at by for with from as into about is are was were be been do does did has have had ' +
    'it its he him his she her they them their we us our you your i me my this that these those there here s t ve ll re not no so ' +
    'what which who whom whose when where why how can could would should will shall may might please tell then than up out now'
  ).split(' '),
);

function stem(word: string): string {
  return /^[a-z]{5,}$/.test(word) ? word.replace(/(?<=.{4})(ing|ed|es|s|e)$/, '') : word;
}

/** The distinct terms that carry a text's meaning. */
export function keyTerms(text: string): string[] {
  const terms = searchTerms(text.replace(CHINESE_FILLER, ' ')).filter((term) => !ENGLISH_FILLER.has(term));
  // People say 礼拜三 of what they wrote as 周三.
  const days = Array.from(
    text.matchAll(/(?:礼拜|星期)([一二三四五六日天])/g),
    ([, day]) => `周${day === '天' ? '日' : day}`,
  );
  // And "the 14th" of Oct 14.
  const ordinals = text.match(/\b\d+(?=(?:st|nd|rd|th)\b)/g) ?? [];
  return [...new Set([...terms.map(stem), ...days, ...ordinals])];
}

/** A Latin term is a whole word or, if it is long enough to be a stem, the start of one. */
export function holdsTerm(folded: string, term: string): boolean {
  // A stem of three letters would match too much, so "frying" is left whole, and finds fry as "baking" finds bake.
  if (/^[a-z]{3}ing$/.test(term))
    return new RegExp(`(?<![a-z])${term.slice(0, 3)}(?:ing|e?[sd]?(?![a-z]))`).test(folded);
  if (!folded.includes(term)) return false;
  const ending = term.length < 4 && /[a-z]$/.test(term) ? 's?(?![a-z])' : '';
  return !/^[a-z\d]/.test(term) || new RegExp(`(?<![a-z\\d])${term}${ending}`).test(folded);
}

/** Which of a request's key terms a text has. In 90mg and v2 a number and a word stand together, and each is found. */
export function termsHeld(terms: string[], text: string): string[] {
  const folded = foldText(text);
  const apart = folded.replace(/(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)/g, ' ');
  return terms.filter((term) => holdsTerm(folded, term) || holdsTerm(apart, term));
}

/** The share of one text's key terms that another holds. */
export function overlap(text: string, other: string): number {
  const terms = keyTerms(text);
  return termsHeld(terms, other).length / Math.max(1, terms.length);
}

const SENTENCE_END =
  /(?:[。！？]+|…{1,6}(?=[”」\n])|(?<!\b(?:Mr|Mrs|Ms|Dr|St))[.!?]{1,6}(?=["'”’)*_]*(?:\s|$)))["'”’」』）)*_]*\s*|\n\s*/g;

/** What a text has between double quotes. */
export function quotationsIn(text: string): string[] {
  return Array.from(text.matchAll(/["“「]([^"“”「」]+)["”」]/g), ([, words = '']) => words);
}

/** Joined, they are the text. */
export function sentencesOf(text: string): string[] {
  const ends = [...text.matchAll(SENTENCE_END)].map(({ 0: mark, index }) => index + mark.length);
  if (ends.at(-1) !== text.length) ends.push(text.length);
  return ends.map((end, index) => text.slice(ends[index - 1] ?? 0, end)).filter(Boolean);
}

/** Which of these spans, in order, is the last to start at or before an offset. */
export function spanIndexAt(spans: Span[], offset: number): number {
  let [low, high] = [0, spans.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((spans[middle]?.start ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Ranks a long text's passages for a query. Scanning a million characters takes less than keeping term lists for them would. */
export class Passages {
  private readonly spans: Span[] = [];

  /** No passage crosses from one of `sections` into the next. */
  constructor(
    private readonly text: string,
    sections: Span[] = [{ start: 0, end: text.length }],
  ) {
    for (const section of sections) {
      let { start } = section;
      let end = start;
      for (const sentence of sentencesOf(text.slice(start, section.end))) {
        end += sentence.length;
        if (end - start < PASSAGE_CHARACTERS && end < section.end) continue;
        for (; end - start > 3 * PASSAGE_CHARACTERS; start += 2 * PASSAGE_CHARACTERS)
          this.spans.push({ start, end: start + 2 * PASSAGE_CHARACTERS });
        this.spans.push({ start, end });
        start = end;
      }
    }
  }

  /** The best first. A rare term counts for more than a common one, and each of `queries` by its weight. */
  search(
    queries: [text: string, weight: number][],
    limit: number,
    accepts: (span: Span) => boolean = () => true,
  ): Hit[] {
    const weights = new Map<string, number>();
    for (const [query, weight] of queries)
      for (const term of keyTerms(query).slice(-MOST_TERMS)) weights.set(term, (weights.get(term) ?? 0) + weight);
    const hits = new Map<Span, Hit>();
    for (const [term, weight] of weights) {
      const holders = this.holding(term);
      const rarity = Math.log(1 + this.spans.length / Math.max(1, holders.length));
      for (const span of holders.filter(accepts)) {
        const hit = hits.get(span) ?? { ...span, score: 0, coverage: 0 };
        hit.score += weight * rarity * rarity;
        hit.coverage += 1 / weights.size;
        hits.set(span, hit);
      }
    }
    return [...hits.values()].sort((a, b) => b.score - a.score || a.start - b.start).slice(0, limit);
  }

  private holding(term: string): Span[] {
    // Terms are letters and digits only, so they need no escaping.
    const pattern = new RegExp(/^[a-z0-9]/.test(term) ? `\\b${term}${term.length < 4 ? 's?\\b' : ''}` : term, 'gi');
    const holders: Span[] = [];
    for (let match = pattern.exec(this.text); match; match = pattern.exec(this.text)) {
      const span = this.spans[spanIndexAt(this.spans, match.index)];
      if (!span || match.index < span.start || match.index >= span.end) continue;
      holders.push(span);
      pattern.lastIndex = span.end;
    }
    return holders;
  }
}

/** The parts of a message between its commas, stops and conjunctions. */
export function clausesIn(message: string): string[] {
  return message
    .split(/[，。；！？,;!?\n]|\. | (?:and then|then|and) |(?<=\p{sc=Han}) |(?<=\d) (?=\p{sc=Han}{5})|然后|(?=再)/u)
    .map((clause) => clause.trim())
    .filter((clause) => clause.length > 2);
}
