// Parses the story bible, and updates it without touching a line that the author wrote or changed.

import type { Language } from '@kohana/core';

const SECTIONS = {
  people: { zh: '人物', en: 'Characters', pattern: /人物|角色|character|people|cast/i },
  places: { zh: '地点', en: 'Places', pattern: /地点|场景|地名|place|location/i },
  timeline: { zh: '时间线', en: 'Timeline', pattern: /时间|年表|timeline|chronolog/i },
  threads: { zh: '伏笔', en: 'Foreshadowing', pattern: /伏笔|线索|foreshadow|thread/i },
  synopses: { zh: '各章梗概', en: 'Synopses', pattern: /梗概|synops|summar/i },
} as const;
export type Section = keyof typeof SECTIONS;

/** One item of the bible, whoever wrote it. */
export interface Entry {
  /** `rules` is any section that the author added. */
  section: Section | 'rules';
  /** What stands before the colon, then the aliases in brackets. */
  names: string[];
  text: string;
}

/** A line that Kohana would like the bible to hold. `key` stays the same when its words change. */
export interface Line {
  key: string;
  section: Section;
  text: string;
}

const HEADING = /^(#{1,2})\s+(.*)/;
const BULLET = /^([-*+•]|\d+[.、)])\s+/;

function sectionOf(line: string): Entry['section'] | undefined {
  const [, level, title = ''] = HEADING.exec(line) ?? [];
  if (!level) return undefined;
  const known = (Object.keys(SECTIONS) as Section[]).find((section) => SECTIONS[section].pattern.test(title));
  return known && !/设定集|bible/i.test(title) ? known : 'rules';
}

function namesOf(text: string): string[] {
  const plain = text.replace(/\*\*|__/g, '');
  const [, name = '', aliases = ''] = /^([^:：(（\n]*)(?:[(（]([^)）]*)[)）])?/.exec(plain) ?? [];
  const below = /(?:别名|又名|alias(?:es)?)\s*[:：]\s*([^)）。.；;\n]*)/i.exec(plain)?.[1] ?? '';
  const others = `${aliases},${below}`
    .replace(/(又名|别名|又称|also|aka|alias(es)?)\s*[:：]?/gi, '')
    .split(/[,，、;；/]/);
  return [...new Set([name, ...others].map((one) => one.trim()).filter(Boolean))];
}

/** An entry is a list item or a line, with what is indented below it; or a `###` heading, with all that follows it. */
export function entriesOf(markdown: string): Entry[] {
  const found: { section: Entry['section']; text: string }[] = [];
  let section: Entry['section'] = 'rules';
  let open: 'heading' | 'item' | undefined;
  for (const line of markdown.split('\n')) {
    const starts = sectionOf(line);
    const last = found.at(-1);
    if (starts) [section, open] = [starts, undefined];
    else if (!line.trim() || /^(>|<!--)/.test(line)) continue;
    else if (last && !line.startsWith('#') && (open === 'heading' || (open && /^\s/.test(line))))
      last.text += `\n${line.trim()}`;
    else {
      found.push({
        section,
        text: line
          .replace(/^#+\s*/, '')
          .trim()
          .replace(BULLET, ''),
      });
      open = line.startsWith('#') ? 'heading' : 'item';
    }
  }
  return found.map((entry) => ({ ...entry, names: namesOf(entry.text) }));
}

export function blankBible(name: string, language: Language): string {
  const opening = {
    zh: `# 设定集：${name}\n\n> 这个文件归你。你写的、改过的或删掉的行，Kohana 都不会再动；其余的行由模型整理，可能有错。\n`,
    en: `# Story bible: ${name}\n\n> This file is yours. Kohana leaves alone every line that you write, change or delete. The other lines are a model's reading and may be wrong.\n`,
  };
  return (
    opening[language] +
    Object.values(SECTIONS)
      .map((title) => `\n## ${title[language]}\n`)
      .join('')
  );
}

function insertionPoint(lines: string[], section: Section, language: Language): number {
  if (!lines.some((line) => sectionOf(line) === section)) lines.push(`## ${SECTIONS[section][language]}`, '');
  const start = lines.findIndex((line) => sectionOf(line) === section);
  // A line under one of the author's own subheadings would read as part of it.
  const next = lines.findIndex((line, index) => index > start && line.startsWith('#'));
  const last = lines.slice(0, next < 0 ? undefined : next).findLastIndex((line) => line.trim());
  if (last === start) lines.splice(start + 1, 0, '');
  return last === start ? start + 2 : last + 1;
}

/**
 * Brings Kohana's own lines up to date. `written` holds each key's line as Kohana last wrote it: where that line no
 * longer stands word for word, the author changed or removed it, and the key is never written again.
 */
export function merge(markdown: string, wanted: Line[], written: Record<string, string>, language: Language) {
  const wantedByKey = new Map(wanted.map((line) => [line.key, line]));
  const keyOfLine = new Map(Object.entries(written).map(([key, text]) => [text, key]));
  const nowWritten = { ...written };
  const lines = markdown.split('\n').flatMap((line, index, all) => {
    const key = keyOfLine.get(line);
    const hasAuthorsNoteBelow = /^\s+\S/.test(all[index + 1] ?? '');
    if (key === undefined || hasAuthorsNoteBelow) return [line];
    keyOfLine.delete(line);
    const text = wantedByKey.get(key)?.text;
    if (text === undefined) delete nowWritten[key];
    else nowWritten[key] = text;
    return text ?? [];
  });
  const ours = new Set(Object.values(written));
  const authors = entriesOf(markdown).filter(({ text }) => !ours.has(`- ${text}`));
  const taken = new Set(
    authors.flatMap(({ section, names }) => names.map((name) => `${section} ${name.toLowerCase()}`)),
  );
  const present = new Set(lines);
  for (const [index, { key, section, text }] of wanted.entries()) {
    // Also where a crash came between writing the line and noting it.
    if (present.has(text)) nowWritten[key] = text;
    if (key in nowWritten) continue;
    const isNamed = section !== 'timeline' && section !== 'threads';
    if (isNamed && taken.has(`${section} ${namesOf(text.slice(2))[0]?.toLowerCase()}`)) continue;
    const before = wanted[index - 1];
    const after = before?.section === section ? lines.indexOf(before.text) : -1;
    const canFollow = after >= 0 && !/^\s+\S/.test(lines[after + 1] ?? '');
    lines.splice(canFollow ? after + 1 : insertionPoint(lines, section, language), 0, text);
    nowWritten[key] = text;
  }
  return { markdown: lines.join('\n'), written: nowWritten };
}
