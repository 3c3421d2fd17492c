// Parses the model's notes on a chapter, and drops what the chapter does not bear out.

import { overlap, sentencesOf } from '@kohana/core';
import { z } from 'zod';
import { holdsWords } from '../manuscript/book.ts';

/** What the model found in one chapter, after code has checked it against that chapter. */
export const Digest = z.object({
  synopsis: z.string(),
  people: z.array(z.object({ name: z.string(), aliases: z.array(z.string()), note: z.string() })),
  places: z.array(z.object({ name: z.string(), note: z.string() })),
  events: z.array(z.string()),
  planted: z.array(z.string()),
  /** Earlier chapters' `planted` that this one pays off. */
  resolved: z.array(z.string()),
});
export type Digest = z.infer<typeof Digest>;

const LABELS = {
  synopsis: /^(梗概|摘要|概要|summary|synopsis)$/i,
  people: /^(人物|角色|person|people|characters?)$/i,
  places: /^(地点|places?|locations?)$/i,
  events: /^(事件|时间|events?|time)$/i,
  planted: /^(伏笔|悬念|myster(y|ies)|foreshadowing)$/i,
};
const NOTHING =
  /^(无|没有|暂无|未提及|未知|不详|none|n\/?a|no|unknown|not (mentioned|specified|stated|given).*|-+)?[。.]?$/i;
const NOT_A_NAME =
  /^([他她它我你]们?|自己|众人|有人|男人|女人|姓名|名字|he|she|him|her|they|it|i|you|we|name|(the |a )?(man|woman|narrator))$/i;
/** The share of a statement's terms that must be in the chapter. Paraphrase passes; invention and echoes of the form do not. */
const GROUNDED = 0.3;
const LEAD_IN =
  /^\s*(in (this chapter|chapter \d+), )?(the main thing that happens is (that )?|this chapter leaves unanswered the question of )?/i;
const MOST = { people: 8, places: 4, events: 2, planted: 2 };

/** Whole sentences on one line, with nothing that Markdown would act on. */
function tidy(text: string, limit: number): string {
  const line = text
    .replace(/<[^>]*>|[*`#[\]<>|]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  let kept = '';
  for (const sentence of sentencesOf(line)) {
    if (kept.length + sentence.length > limit) break;
    if (!kept.includes(sentence.trim())) kept += sentence;
  }
  return kept.trim() || (line.length > limit ? `${line.slice(0, limit)}…` : line);
}

export function grounded(statement: string, chapter: string, limit = 240): string {
  const text = tidy(statement.replace(LEAD_IN, ''), /\p{sc=Han}/u.test(statement) ? limit / 2 : limit);
  return !NOTHING.test(text) && overlap(text, chapter) >= GROUNDED ? text : '';
}

function nameIn(written: string, chapter: string): string {
  const name = tidy(written, 60).replace(/^["“'‘]|["”'’。.]$/g, '');
  const isShort = name.length <= (/\p{sc=Han}/u.test(name) ? 10 : 40) && !/[:：,，()（）]/.test(name);
  const isClause = /^(?!The )[A-Z].* [a-z]+$/.test(name);
  return isShort && !isClause && !NOTHING.test(name) && !NOT_A_NAME.test(name) && holdsWords(chapter, name) ? name : '';
}

/** Each label's values, whether they stand on its line or in a list below it. */
function valuesOf(answer: string): Record<keyof typeof LABELS, string[]> {
  const values = { synopsis: [], people: [], places: [], events: [], planted: [] } as Record<
    keyof typeof LABELS,
    string[]
  >;
  let list: string[] | undefined;
  for (const line of answer.split('\n').map((raw) => raw.replace(/\*\*|^[\s#]*([-*•]|\d+[.、)])?\s*/g, ''))) {
    const [, label = '', value = ''] = /^([^:：]*?)\s*\d*\s*(?:[:：]\s*(.*))?$/.exec(line) ?? [];
    const key = (Object.keys(LABELS) as (keyof typeof LABELS)[]).find((name) => LABELS[name].test(label));
    if (key) list = value ? undefined : values[key];
    if (key && value) values[key].push(value);
    else if (!key && line) list?.push(line);
  }
  return values;
}

/** `name | aliases | note`, and the ways that models stray from it: `name (alias): note`, `name - note`, `name, name`. */
function namedIn(value: string, chapter: string): Digest['people'] {
  const [head = '', ...rest] = value
    .split(/[|｜]/.test(value) ? /[|｜]/ : /[:：]|\s[-–—]\s|——/)
    .map((field) => field.trim());
  const listed = rest.length ? [head] : head.split(/[,，、;；](?![^(（]*[)）])| and /);
  return listed.flatMap((item) => {
    const [, bare = '', bracketed = ''] = /^([^(（]*)[(（]?([^)）]*)/.exec(item) ?? [];
    const name = nameIn(bare, chapter);
    const offered = `${rest.length > 1 ? rest[0] : ''},${bracketed}`
      .replace(/又名|又称|别名|also( called| known as)?/gi, '')
      .split(/[,，、/:：]/);
    // In English only a capitalised word is a name: "her brother" also stands in the chapter.
    const aliases = offered
      .map((alias) => nameIn(alias, chapter))
      .filter((alias) => alias && alias !== name && !/^[a-z]/.test(alias));
    return name ? [{ name, aliases, note: grounded(rest.at(-1) ?? '', chapter, 160) }] : [];
  });
}

/** Keeps only what the chapter bears out. */
export function digestOf(answer: string, chapter: string): Digest {
  const values = valuesOf(answer);
  const statements = (kind: 'events' | 'planted') =>
    [
      ...new Set(
        values[kind].map((value) =>
          grounded(
            value
              .split(/\s*[|｜]\s*/)
              .filter((field) => !NOTHING.test(field))
              .join(' — '),
            chapter,
          ),
        ),
      ),
    ]
      .filter(Boolean)
      .slice(0, MOST[kind]);
  const people = values.people.flatMap((value) => namedIn(value, chapter)).slice(0, MOST.people);
  const isPerson = (name: string) => people.some((person) => person.name === name);
  return {
    synopsis: grounded(values.synopsis.join(' '), chapter, 400),
    people: people.map((person) => ({ ...person, aliases: person.aliases.filter((alias) => !isPerson(alias)) })),
    places: values.places
      .flatMap((value) => namedIn(value, chapter))
      .filter(({ name }) => !isPerson(name))
      .slice(0, MOST.places)
      .map(({ name, note }) => ({ name, note })),
    events: statements('events'),
    planted: statements('planted'),
    resolved: [],
  };
}
