// Turns a runtime's events for one reply into the adapter's, checking each call on the way.

import { type Dialect, type ModelEvent, type ModelRequest, newId, type ToolCall } from '@kohana/core';
import { renderReply } from '../outgoing/render.ts';
import { checkCall } from './check.ts';
import { callWithArguments } from './json-call.ts';
import { ReplyParser } from './parser.ts';
import type { WrittenCall } from './written-call.ts';

/** One reply: turns each of a runtime's events into the adapter's. */
export class Reply {
  finished = false;
  /** Ready from `given` up to `ready`. The slots are used again, since this runs for every token. */
  private readonly events: ModelEvent[] = [];
  private given = 0;
  private ready = 0;
  private readonly parser: ReplyParser;
  private readonly calls: ToolCall[] = [];
  /** Kept until the finish, which tells a call that was cut off from one that is malformed. */
  private readonly nativeCalls: Extract<ModelEvent, { type: 'native-call' }>[] = [];
  private diverted = false;

  constructor(
    private readonly request: Pick<ModelRequest, 'tools' | 'messages' | 'wordsOnly'>,
    private readonly dialect: Dialect,
  ) {
    this.parser = new ReplyParser(
      request.tools.map(({ name }) => name),
      {
        text: (text) => this.addText('text', text),
        reasoning: (text) => this.addText('reasoning', text),
        calling: (name, characters, piece) => this.emit({ type: 'calling', name, characters, piece }),
        call: (call) => this.addCall(call),
        retract: () => {
          this.calls.length = 0;
          this.emit({ type: 'retract' });
        },
      },
      request.tools.length > 0 || Boolean(request.wordsOnly),
    );
  }

  put(event: ModelEvent): void {
    if (event.type === 'text') this.read(event.text, false);
    // mlx_lm.server takes a `<think>` inside a value for the start of reasoning, and drops the tags.
    else if (event.type === 'reasoning' && this.parser.inCall) this.read(event.text, true);
    else if (event.type === 'native-call') this.nativeCalls.push(event);
    else if (event.type === 'finish') this.finish(event);
    else this.emit(event);
  }

  /** Undefined where more must be put in first. */
  next(): ModelEvent | undefined {
    if (this.given < this.ready) return this.events[this.given++];
    this.given = 0;
    this.ready = 0;
    return undefined;
  }

  private emit(event: ModelEvent): void {
    this.events[this.ready++] = event;
  }

  private read(text: string, diverted: boolean): void {
    if (text === '') return;
    if (diverted !== this.diverted && this.parser.inCall) this.parser.push(diverted ? '<think>' : '</think>');
    this.diverted = diverted;
    this.parser.push(text);
    if (this.parser.ended) this.finish({ type: 'finish', reason: 'stop' });
  }

  private addText(type: 'text' | 'reasoning', text: string): void {
    const last = this.given < this.ready ? this.events[this.ready - 1] : undefined;
    if (last?.type === type) last.text += text;
    else this.emit({ type, text });
  }

  private addCall(written: WrittenCall, id = `call_${newId()}`): ToolCall {
    const call = { id, ...checkCall(written, this.request.tools, this.calls, this.dialect) };
    this.calls.push(call);
    this.emit({ type: 'call', call });
    return call;
  }

  /** Some servers send no id, or the same one in every reply. */
  private isFreshId(id: string): boolean {
    const inHistory = this.request.messages.some((message) => message.role === 'tool' && message.callId === id);
    return id !== '' && !inHistory && !this.calls.some((call) => call.id === id);
  }

  private finish(event: Extract<ModelEvent, { type: 'finish' }>): void {
    const { reason } = event;
    this.parser.end(reason);
    const offered = this.request.tools.length > 0 ? this.nativeCalls : [];
    const native = offered.map(({ id, name, argumentsText }, index) => {
      const ending = index === offered.length - 1 ? reason : 'stop';
      return this.addCall(callWithArguments(name, argumentsText, ending), this.isFreshId(id) ? id : undefined);
    });
    const raw = renderReply(this.parser.raw.take(), this.dialect === 'native' ? [] : native, this.dialect);
    this.emit({ ...event, raw });
    this.finished = true;
  }
}
