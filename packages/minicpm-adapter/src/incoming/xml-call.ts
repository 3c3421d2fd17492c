// Reads calls that are written as XML: MiniCPM's, and the `<function=NAME>` form of other models.

import { isRecord } from '@kohana/core';
import { readLiteral } from './literal.ts';
import { CALL_OPENER, isBlank, KEYED_OPENER, Markers, PARAM_OPENER, UNDECIDED } from './markers.ts';
import { TextBuffer } from './text-buffer.ts';
import type { CallReader, Ending, WrittenCall } from './written-call.ts';

const IN_BODY = new Markers({
  param: ['<param', /[\s>n=e]/],
  close: '</function >',
  wrapper: ['<', /\/?/, 'arguments>'],
  extraCloser: '</param >',
  nextCall: CALL_OPENER,
  nextKeyed: KEYED_OPENER,
  reasoningEnd: '</think>',
  outside: ['<', /\/?/, 'tool_'],
});
const VALUE_START = new Markers({ cdata: ' <![CDATA[' });
const IN_PLAIN = new Markers({ close: '</param >', nextParam: PARAM_OPENER, callClose: '</function >' });
const IN_PARAMETER = new Markers({ close: '</parameter >', nextParam: '<parameter =', callClose: '</function >' });
const IN_CDATA = new Markers({
  close: ']]> </param >',
  nextParam: `]]> ${PARAM_OPENER}`,
  callClose: ']]> </function >',
  nested: [PARAM_OPENER, /[^<>]{0,64}/, '> <![CDATA['],
});
const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

function nameIn(tag: string): string {
  return /(?:name|^<\w+)\s*=\s*["'“]?([^"'”>]*)/.exec(tag)?.[1]?.replace(/\/$/, '').trim() ?? '';
}

/**
 * A model may close a value with its key's name, or with another word for a parameter. At the end of a value that has no
 * other closer, that tag is dropped. Undefined where a tag leaves the value's end in doubt.
 */
function withoutWrongCloser(written: string, key: string, isClosed: boolean): string | undefined {
  const opened = new Set<string>();
  for (const { 0: tag, 1: slash, 2: name = '', index } of written.matchAll(/<(\/?)([\w-]{1,64})(?:\s*>|\s)/g)) {
    if (!slash) opened.add(name);
    if (opened.has(name)) continue;
    const isLastTag = !isClosed && written.slice(index + tag.length).trim() === '';
    if (name === key || /^(?:para|arg|value)/.test(name)) return isLastTag ? written.slice(0, index) : undefined;
    if (isLastTag) return undefined;
  }
  return written;
}

const withoutLayout = (written: string) => written.replace(/^\r?\n|\r?\n$/g, '');

/** A value outside CDATA, less the line breaks that only lay the tags out. */
function plainValue(written: string): string {
  let text = written;
  if (/^\r?\n/.test(text)) text = text.trim().includes('\n') ? text.replace(/^\r?\n|\r?\n[ \t]*$/g, '') : text.trim();
  // A bare `<` or `&` shows that the model escaped nothing, so that its entities are meant as typed.
  if (/<|&(?!(?:lt|gt|amp|quot|apos);)/.test(text)) return text;
  return text.replace(/&(\w+);/g, (whole, name: string) => ENTITIES[name] ?? whole);
}

/** Reads `<function name="N"><param name="K">V</param></function>`. */
export class XmlCallReader implements CallReader {
  name = '';
  done = false;
  private state: 'tag' | 'body' | 'value-start' | 'plain' | 'cdata' = 'tag';
  /** The tag or value being read. */
  private readonly written = new TextBuffer();
  /** Text between the parameters. */
  private loose = '';
  private key = '';
  /** `<parameter=K>` has its own closer, and no entities. */
  private isParameter = false;
  /** CDATA sections opened by a call that is quoted inside a value. */
  private nesting = 0;
  private broken = false;
  private readonly members: [string, unknown][] = [];

  read(text: string, start: number, isLast: boolean): number {
    switch (this.state) {
      case 'cdata':
        return this.readCdata(text, start, isLast);
      case 'plain':
        return this.readPlain(text, start, isLast);
      case 'tag':
        return this.readTag(text, start);
      case 'body':
        return this.readBody(text, start, isLast);
      case 'value-start': {
        const marker = VALUE_START.at(text, start, isLast);
        if (marker === UNDECIDED) return start;
        this.state = marker ? 'cdata' : 'plain';
        return marker ? marker.end : this.readPlain(text, start, isLast);
      }
    }
  }

  calls(ending: Ending): WrittenCall[] {
    const { name, members } = this;
    if (!this.done) return [{ name, members, fault: ending === 'length' ? 'truncated' : 'malformed_xml' }];
    // Some models put a JSON object where the parameters belong.
    const loose = this.loose.trim() === '' ? {} : readLiteral(this.loose);
    if (this.broken || !name || !isRecord(loose)) return [{ name, members, fault: 'malformed_xml' }];
    return [{ name, members: [...members, ...Object.entries(loose)] }];
  }

  private readTag(text: string, start: number): number {
    const end = text.indexOf('>', start);
    this.written.add(text.slice(start, end < 0 ? text.length : end));
    if (end < 0) return text.length;
    const tag = this.written.take();
    if (tag.includes('<', 1)) this.broken = true;
    if (tag.startsWith('<function')) {
      this.name = nameIn(tag);
      this.done = tag.endsWith('/');
      this.state = 'body';
    } else {
      this.key = nameIn(tag);
      this.isParameter = tag.startsWith('<parameter');
      this.state = 'value-start';
      if (tag.endsWith('/')) this.endValue('');
    }
    return end + 1;
  }

  private readBody(text: string, start: number, isLast: boolean): number {
    const marker = text[start] === '<' ? IN_BODY.at(text, start, isLast) : undefined;
    if (marker === UNDECIDED) return start;
    if (!marker) {
      if (this.loose || !isBlank(text.charCodeAt(start))) this.loose += text.charAt(start);
      return start + 1;
    }
    if (marker.name === 'param') {
      this.state = 'tag';
      return this.readTag(text, start);
    }
    if (['nextCall', 'nextKeyed', 'reasoningEnd', 'outside'].includes(marker.name)) return this.giveUp(start);
    this.done = marker.name === 'close';
    return marker.end;
  }

  private readPlain(text: string, start: number, isLast: boolean): number {
    for (let at = text.indexOf('<', start); at >= 0; at = text.indexOf('<', at + 1)) {
      const marker = (this.isParameter ? IN_PARAMETER : IN_PLAIN).at(text, at, isLast);
      if (!marker) continue;
      this.written.add(text.slice(start, at));
      if (marker === UNDECIDED) return at;
      // It may be the value's own text, and half a value must never run.
      if (marker.name === 'callClose') return this.giveUp(marker.end);
      const written = withoutWrongCloser(this.written.take(), this.key, marker.name === 'close');
      if (written === undefined) this.broken = true;
      this.endValue(this.isParameter ? withoutLayout(written ?? '') : plainValue(written ?? ''));
      return marker.name === 'close' ? marker.end : this.readBody(text, at, isLast);
    }
    this.written.add(text.slice(start));
    return text.length;
  }

  /** The template does not escape `]]>`, so a section ends only at one that structure follows. */
  private readCdata(text: string, start: number, isLast: boolean): number {
    for (let at = start; at < text.length; at++) {
      const code = text.charCodeAt(at);
      const marker = code === 0x5d || code === 0x3c ? IN_CDATA.at(text, at, isLast) : undefined;
      if (!marker) continue;
      if (marker !== UNDECIDED && (marker.name === 'nested' || this.nesting > 0)) {
        this.nesting += marker.name === 'nested' ? 1 : -1;
        continue;
      }
      this.written.add(text.slice(start, at));
      if (marker === UNDECIDED) return at;
      this.endValue(this.written.take());
      return marker.name === 'close' ? marker.end : at + ']]>'.length;
    }
    this.written.add(text.slice(start));
    return text.length;
  }

  private endValue(value: string): void {
    if (this.key) this.members.push([this.key, value]);
    else this.broken = true;
    this.state = 'body';
  }

  private giveUp(at: number): number {
    this.broken = true;
    this.done = true;
    return at;
  }
}
