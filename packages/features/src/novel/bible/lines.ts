// Turns the notes on all chapters into the lines of the story bible.

import type { Language } from '@kohana/core';
import type { Chapter } from '../manuscript/chapters.ts';
import type { Digest } from './digest.ts';
import type { Line, Section } from './markdown.ts';

export interface ReadChapter {
  chapter: Chapter;
  digest: Digest;
}

interface Subject {
  name: string;
  aliases: string[];
  notes: string[];
  labels: string[];
}

const MOST_ALIASES = 6;
const MARKS = {
  zh: {
    colon: '：',
    list: '、',
    notes: '；',
    also: '又名：',
    closed: '回收于',
    bracket: (text: string) => `（${text}）`,
  },
  en: {
    colon: ': ',
    list: ', ',
    notes: '; ',
    also: 'also: ',
    closed: 'resolved in ',
    bracket: (text: string) => ` (${text})`,
  },
};

/** One subject for each name, across chapters. A name that is taken is never made another's alias. */
function subjectsOf(read: ReadChapter[], section: 'people' | 'places'): Subject[] {
  const byName = new Map<string, Subject>();
  for (const { chapter, digest } of read) {
    for (const found of digest[section]) {
      // "Mara" is the Mara Quill who is known already, if there is only one.
      const [fuller, ...others] = new Set(
        [...byName.values()].filter(({ name }) => section === 'people' && name.startsWith(`${found.name} `)),
      );
      if (fuller && !others.length && !byName.has(found.name.toLowerCase())) {
        fuller.aliases.push(found.name);
        byName.set(found.name.toLowerCase(), fuller);
      }
      const subject = byName.get(found.name.toLowerCase()) ?? { name: found.name, aliases: [], notes: [], labels: [] };
      byName.set(found.name.toLowerCase(), subject);
      for (const alias of 'aliases' in found ? (found.aliases as string[]) : []) {
        if (byName.has(alias.toLowerCase()) || subject.aliases.length >= MOST_ALIASES) continue;
        byName.set(alias.toLowerCase(), subject);
        subject.aliases.push(alias);
      }
      if (found.note) subject.notes.push(found.note.replace(/[。.]$/, ''));
      subject.labels.push(chapter.label);
    }
  }
  return [...new Set(byName.values())];
}

export function openThreadsOf(read: ReadChapter[]): string[] {
  const resolved = new Set(read.flatMap(({ digest }) => digest.resolved));
  return read.flatMap(({ digest }) => digest.planted).filter((thread) => !resolved.has(thread));
}

/** The bible as Kohana would write it from these chapters, section by section. */
export function linesOf(read: ReadChapter[], language: Language): Line[] {
  const marks = MARKS[language];
  const lines: Line[] = [];
  const uses = new Map<string, number>();
  const add = (section: Section, name: string, text: string) => {
    const key = `${section}/${name}`;
    const earlier = uses.get(key) ?? 0;
    uses.set(key, earlier + 1);
    lines.push({ section, key: earlier ? `${key}/${earlier}` : key, text: `- ${text}` });
  };
  const ends = (items: string[]) => [...new Set([...items.slice(0, 1), ...items.slice(-1)])];
  for (const section of ['people', 'places'] as const) {
    for (const { name, aliases, notes, labels } of subjectsOf(read, section)) {
      const also = aliases.length ? marks.bracket(marks.also + aliases.join(marks.list)) : '';
      const about = ends(notes).join(marks.notes) + marks.bracket(ends(labels).join(' – '));
      add(section, name.toLowerCase(), name + also + marks.colon + about.trim());
    }
  }
  for (const { chapter, digest } of read)
    for (const event of digest.events) add('timeline', chapter.label, chapter.label + marks.colon + event);
  const closers = new Map(
    read.flatMap(({ chapter, digest }) => digest.resolved.map((thread) => [thread, chapter.label])),
  );
  for (const { chapter, digest } of read) {
    for (const thread of digest.planted) {
      const closer = closers.get(thread);
      const where = closer ? chapter.label + marks.notes + marks.closed + closer : chapter.label;
      add('threads', chapter.label, `[${closer ? 'x' : ' '}] ${thread}${marks.bracket(where)}`);
    }
  }
  for (const { chapter, digest } of read) add('synopses', chapter.label, chapter.title + marks.colon + digest.synopsis);
  return lines;
}
