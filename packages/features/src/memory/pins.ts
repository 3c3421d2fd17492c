// Reads and edits a persona's pins, the memories that are in every prompt.

import { join } from 'node:path';
import { estimateTokens, KohanaError, type PinList, writeAtomically } from '@kohana/core';
import { HandFiles } from '../hand-edited/file.ts';

/** In estimated tokens, so that the same pins fit for every model. */
const BUDGET = 500;

const BULLET = /^(?:[-*+•](?:\s+|$|(?=\p{sc=Han}))|\d+(?:[.)]\s+|、))/u;

const COMMENT = /<!--.*?-->/gs;

interface Pin {
  text: string;
  /** Its lines in the file. */
  from: number;
  to: number;
}

/** A pin is a list item with its indented lines, or any other line of prose. Headings and comments are not. */
function pinsIn(markdown: string): Pin[] {
  const pins: Pin[] = [];
  const lines = markdown.replace(COMMENT, (comment) => comment.replace(/[^\n]/g, '')).split('\n');
  for (const [index, line] of lines.entries()) {
    const last = pins.at(-1);
    if (!line.trim() || /^(#{1,6}\s|[-*_=]{3,}\s*$)/.test(line)) continue;
    if (last?.to === index && /^(\s{2}|\t)/.test(line)) {
      last.text += `\n${line.trim()}`;
      last.to++;
    } else pins.push({ text: line.trim().replace(BULLET, '').trim(), from: index, to: index + 1 });
  }
  return pins.map((pin) => ({ ...pin, text: pin.text.trim() })).filter(({ text }) => text);
}

/** The parts of comments that share a pin's lines: one that goes on past them must still begin, or end. */
function commentsBeside({ from, to }: Pin, markdown: string): string[] {
  return [...markdown.matchAll(COMMENT)].flatMap(({ 0: comment, index }) => {
    const first = markdown.slice(0, index).split('\n').length - 1;
    return comment.split('\n').filter((_, line) => first + line >= from && first + line < to);
  });
}

export function parsePins(markdown: string): string[] {
  return pinsIn(markdown.replace(/\r\n?/g, '\n')).map(({ text }) => text);
}

/** The text as it reads back from the file. */
function tidy(text: string): string {
  const lines = text.replaceAll('<!--', '<!-').split(/[\r\n]+/);
  return lines.flatMap((line) => line.trim() || []).join('\n');
}

export function asBullet(text: string): string {
  return `- ${tidy(text).replaceAll('\n', '\n  ')}`;
}

function withinBudget(texts: string[]): PinList {
  let tokens = 0;
  const pins = texts.map((text) => {
    const cost = estimateTokens(asBullet(text));
    const inPrompt = tokens + cost <= BUDGET;
    if (inPrompt) tokens += cost;
    return { text, inPrompt };
  });
  return { pins, tokens, budget: BUDGET };
}

function listOf(markdown: string): PinList {
  return withinBudget(parsePins(markdown));
}

const files = new HandFiles((markdown) => ({ markdown, list: listOf(markdown) }));

/** A persona's `pins.md`. A change touches only its own lines, so headings and comments stay as they were typed. */
export class PinFile {
  private readonly path: string;

  constructor(folder: string) {
    this.path = join(folder, 'pins.md');
  }

  list(): PinList {
    return files.read(this.path)?.list ?? listOf('');
  }

  /** Returns how many were new. */
  add(texts: string[], { pastBudget = false } = {}): number {
    const known = new Set(this.list().pins.map(({ text }) => text));
    const added = [...new Set(texts.map(tidy))].filter((text) => text && !known.has(text));
    if (added.length === 0) return 0;
    const markdown = [this.markdown().trimEnd(), ...added.map(asBullet)].join('\n');
    this.save(`${markdown.replace(/^\n/, '')}\n`, pastBudget);
    return added.length;
  }

  /** With no new text, it is removed. */
  replace(text: string, newText?: string): void {
    const markdown = this.markdown();
    const pin = pinsIn(markdown).find((candidate) => candidate.text === text);
    if (!pin)
      throw new KohanaError('NOT_FOUND', {
        zh: '这条置顶已不在 pins.md 里，可能刚被改过。',
        en: 'That pin is no longer in pins.md. It may just have been changed.',
      });
    const kept = commentsBeside(pin, markdown);
    const closing = kept[0]?.startsWith('<!--') ? [] : kept.splice(0, 1);
    const rest = [...(newText ? [asBullet(newText)] : []), ...kept].join(' ');
    const lines = markdown.split('\n').toSpliced(pin.from, pin.to - pin.from, ...closing, ...(rest ? [rest] : []));
    this.save(lines.join('\n'), !newText);
  }

  private markdown(): string {
    return files.read(this.path)?.markdown ?? '';
  }

  private save(markdown: string, pastBudget: boolean): void {
    const leftOut = ({ pins }: PinList) => pins.filter(({ inPrompt }) => !inPrompt).length;
    if (!pastBudget && leftOut(listOf(markdown)) > leftOut(this.list()))
      throw new KohanaError('PINS_FULL', {
        zh: `置顶最多约 ${BUDGET} 个 token，放不下这一条。请缩短或取消一些置顶，或者把它存为普通记忆。`,
        en: `Pins may take about ${BUDGET} tokens, and this one does not fit. Shorten or unpin some, or keep it as an ordinary memory.`,
      });
    writeAtomically(this.path, markdown, 0o600);
  }
}
