// Splits a streamed reply into prose, reasoning and calls, and hands each call to the reader for its format.

import { AFTER_FUSE, FUSE } from '../defuse.ts';
import { bareCallAt } from './bare-calls.ts';
import { CodeSpans } from './code-spans.ts';
import { JsonCallReader } from './json-call.ts';
import { CALL_OPENER, isBlank, KEYED_OPENER, Markers, PARAM_OPENER, UNDECIDED } from './markers.ts';
import { TextBuffer } from './text-buffer.ts';
import { UnreadableCallReader } from './unreadable-call.ts';
import type { CallReader, Ending, WrittenCall } from './written-call.ts';
import { XmlCallReader } from './xml-call.ts';

const DEFUSED = [`<${FUSE}`, AFTER_FUSE];

const IN_PROSE = new Markers({
  xml: CALL_OPENER,
  nameless: `<function > ${PARAM_OPENER}`,
  keyed: KEYED_OPENER,
  json: '<tool_call>',
  granite: '<|tool_call|>',
  mistral: '[TOOL_CALLS]',
  llama: '<|python_tag|>',
  foreignTag: ['<', /[|｜]/, 'tool', /[_▁]/, 'call', /[s_▁]/],
  foreignFunctions: '<function_call',
  foreignTools: '<tool_calls>',
  foreignInvoke: '<invoke name =',
  think: '<think>',
  forgedResult: '<tool_response>',
  forgedTurn: '<|im_start|>',
  endOfTurn: '<|im_end|>',
  strayCall: '</function>',
  strayParam: '</param>',
  strayWrapper: '</tool_call>',
  strayResult: '</tool_response>',
  loneThink: '</think>',
  defused: DEFUSED,
});
const WITHOUT_TOOLS = new Markers({
  think: '<think>',
  loneThink: '</think>\n',
  forgedTurn: '<|im_start|>',
  endOfTurn: '<|im_end|>',
  defused: DEFUSED,
});
const IN_CODE = new Markers({ defused: DEFUSED });
/** A fence around the very start of a reply wraps a real call. After prose, it shows an example. */
const FENCE = new Markers({ opening: ['```', /\w{0,12}/, ' ', /[<[{]/] });
const CALL_TAGS = ['xml', 'keyed', 'json', 'granite', 'mistral', 'llama'];
const IN_REASONING = new Markers({ close: '</think>' });
const LONGEST_RUN = 16;

export interface ParserListener {
  text(text: string): void;
  reasoning(text: string): void;
  calling(name: string, characters: number, piece: string): void;
  call(call: WrittenCall): void;
  /** All that came so far was reasoning, whose opening tag was in the prompt. */
  retract(): void;
}

/** Splits a streamed reply into prose, reasoning and calls, in time linear in its length. */
export class ReplyParser {
  /** The reply so far as it was spelled, less its reasoning. */
  readonly raw = new TextBuffer();
  /** The model went on to write a result or a turn that is not its own. */
  ended = false;
  private held = '';
  private reader: CallReader | undefined;
  private callLength = 0;
  private thinking = false;
  private begun = false;
  private sawThink = false;
  private atLineStart = true;
  private inWrappingFence = false;
  /** What the blank space being skipped comes after. */
  private gapAfter: 'reasoning' | 'call' | undefined;
  /** Owed between the prose before a call and any after it. */
  private lineBreak = '';
  private readonly code = new CodeSpans();

  /** Without `readsCalls` nothing is a call: such a reply is often a file's content, which may hold any markup. */
  constructor(
    private readonly toolNames: string[],
    private readonly listener: ParserListener,
    private readonly readsCalls = toolNames.length > 0,
  ) {}

  get inCall(): boolean {
    return this.reader !== undefined;
  }

  push(chunk: string): void {
    this.scan(this.held + chunk, false);
  }

  end(ending: Ending): void {
    const inOpener = this.readsCalls && !this.reader && !this.thinking && /^<(?:function|\|?tool_c)/.test(this.held);
    if (ending === 'length' && inOpener) this.beginCall(new XmlCallReader(), 0);
    this.scan(this.held, true);
    if (this.reader) this.endCall(this.reader, ending);
  }

  private scan(text: string, isLast: boolean): void {
    let at = 0;
    while (at < text.length && !this.ended) {
      const { reader, gapAfter } = this;
      let next: number;
      if (reader) next = this.readCall(reader, text, at, isLast);
      else if (this.thinking) next = this.readReasoning(text, at, isLast);
      else next = gapAfter ? this.skipGap(text, at) : this.readProse(text, at, isLast);
      if (next === at && reader === this.reader && gapAfter === this.gapAfter) break;
      at = next;
    }
    this.held = at === text.length || this.ended ? '' : text.slice(at);
  }

  private readCall(reader: CallReader, text: string, start: number, isLast: boolean): number {
    const end = reader.read(text, start, isLast);
    this.raw.add(text.slice(start, end));
    this.callLength += end - start;
    if (reader.name) this.listener.calling(reader.name, this.callLength, text.slice(start, end));
    if (reader.done) this.endCall(reader, 'stop');
    return end;
  }

  private endCall(reader: CallReader, ending: Ending): void {
    for (const call of reader.calls(ending)) this.listener.call(call);
    this.reader = undefined;
    this.callLength = 0;
    this.gapAfter = 'call';
    if (!this.atLineStart) this.lineBreak = '\n';
    this.atLineStart = true;
  }

  private readReasoning(text: string, start: number, isLast: boolean): number {
    for (let at = text.indexOf('<', start); at >= 0; at = text.indexOf('<', at + 1)) {
      const marker = IN_REASONING.at(text, at, isLast);
      if (!marker) continue;
      if (at > start) this.listener.reasoning(text.slice(start, at));
      if (marker === UNDECIDED) return at;
      this.thinking = false;
      this.gapAfter = 'reasoning';
      return marker.end;
    }
    this.listener.reasoning(text.slice(start));
    return text.length;
  }

  private skipGap(text: string, at: number): number {
    const afterCall = this.gapAfter === 'call';
    if (afterCall ? isBlank(text.charCodeAt(at)) : text[at] === '\n') {
      if (afterCall) this.raw.add(text.charAt(at));
      return at + 1;
    }
    this.gapAfter = undefined;
    return at;
  }

  private readProse(text: string, start: number, isLast: boolean): number {
    let at = start;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === 0x3c || code === 0x60 || (code === 0x5b && this.readsCalls)) break;
      if (code === 0x0a) {
        this.atLineStart = true;
        this.code.endLine();
      } else if (this.atLineStart && !isBlank(code)) {
        // A tilde, a brace or an `n`.
        if (this.readsCalls && (code === 0x7e || code === 0x7b || code === 0x6e)) break;
        this.atLineStart = false;
        this.begun = true;
      }
    }
    if (at > start) {
      this.show(text.slice(start, at));
      return at;
    }
    if (text[at] === '<' || text[at] === '[') return this.readTag(text, at, isLast);
    return text[at] === '`' || text[at] === '~' ? this.readRun(text, at, isLast) : this.readLineStart(text, at, isLast);
  }

  private readTag(text: string, at: number, isLast: boolean): number {
    const markers = this.readsCalls ? IN_PROSE : WITHOUT_TOOLS;
    const marker = (this.code.inside ? IN_CODE : markers).at(text, at, isLast);
    if (marker === UNDECIDED) return at;
    if (!marker && text[at] === '[' && this.atLineStart) return this.readLineStart(text, at, isLast);
    if (marker?.name === 'think') this.sawThink = true;
    if (!marker || (marker.name === 'think' && this.begun)) return this.showSpan(text, at, at + 1);
    switch (marker.name) {
      case 'xml':
      case 'keyed':
      case 'nameless':
        return this.beginCall(new XmlCallReader(), at);
      case 'json':
      case 'granite':
      case 'mistral':
      case 'llama':
        this.raw.add(text.slice(at, marker.end));
        this.callLength = marker.end - at;
        return this.beginCall(new JsonCallReader(true), marker.end);
      case 'foreignTag':
      case 'foreignFunctions':
      case 'foreignTools':
      case 'foreignInvoke':
        return this.beginCall(new UnreadableCallReader('', 'malformed_xml'), at);
      case 'loneThink':
        if (!this.sawThink) return this.retract(marker.end);
        return this.readsCalls ? marker.end : this.showSpan(text, at, at + 1);
      case 'think':
        this.thinking = true;
        this.raw.take();
        return marker.end;
      case 'forgedResult':
      case 'forgedTurn':
      case 'endOfTurn':
        this.ended = true;
        return marker.end;
      case 'defused':
        this.showSpan(text, at, at + 1);
        this.raw.add(FUSE);
        return at + 2;
      default:
        this.raw.add(text.slice(at, marker.end));
        return marker.end;
    }
  }

  private retract(end: number): number {
    this.listener.retract();
    this.raw.take();
    this.sawThink = true;
    this.begun = false;
    this.atLineStart = true;
    this.lineBreak = '';
    this.gapAfter = 'reasoning';
    return end;
  }

  /** Where a fence's content starts, if that is a call. */
  private fencedCallAt(text: string, at: number, isLast: boolean): number | typeof UNDECIDED | undefined {
    const fence = FENCE.at(text, at, isLast);
    if (!fence || fence === UNDECIDED) return fence;
    const start = fence.end - 1;
    const tag = IN_PROSE.at(text, start, isLast);
    if (tag) return tag === UNDECIDED ? tag : CALL_TAGS.includes(tag.name) ? start : undefined;
    const bare = bareCallAt(text, start, isLast, this.toolNames);
    return bare === UNDECIDED ? bare : bare && start;
  }

  private readRun(text: string, at: number, isLast: boolean): number {
    let end = at;
    while (text[end] === text[at] && end - at < LONGEST_RUN) end++;
    if (end === text.length && !isLast) return at;
    const wrapped = this.begun || !this.readsCalls ? undefined : this.fencedCallAt(text, at, isLast);
    if (wrapped === UNDECIDED) return at;
    if (wrapped || (this.inWrappingFence && end - at >= 3)) {
      this.inWrappingFence = wrapped !== undefined;
      if (wrapped) end = wrapped;
      this.raw.add(text.slice(at, end));
      return end;
    }
    this.code.takeRun(text.slice(at, end), this.atLineStart, text.charAt(end));
    return this.showSpan(text, at, end);
  }

  private readLineStart(text: string, at: number, isLast: boolean): number {
    const call = this.code.inside ? undefined : bareCallAt(text, at, isLast, this.toolNames);
    if (call === UNDECIDED) return at;
    if (!call) return this.showSpan(text, at, at + 1);
    if (call.form === 'json') return this.beginCall(new JsonCallReader(false), at);
    const fault = call.form === 'stripped' ? 'tags_stripped' : 'malformed_json';
    return this.beginCall(new UnreadableCallReader(call.name, fault), at);
  }

  private beginCall(reader: CallReader, at: number): number {
    this.reader = reader;
    this.begun = true;
    return at;
  }

  private showSpan(text: string, start: number, end: number): number {
    this.atLineStart = false;
    this.begun = true;
    this.show(text.slice(start, end));
    return end;
  }

  private show(prose: string): void {
    this.raw.add(prose);
    this.listener.text(this.lineBreak + prose);
    this.lineBreak = '';
  }
}
