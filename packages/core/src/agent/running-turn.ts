// The engine's `ActiveTurn`: a turn's message and plan, what has been streamed of its reply, and its requests and calls.

import { untilAborted } from '../base/abort.ts';
import { newId } from '../base/ids.ts';
import { languageOf } from '../base/text/language.ts';
import { loopStart } from '../base/text/repetition.ts';
import { budgetOf, tokensOf } from '../context/budget.ts';
import { fixedPrompt } from '../context/fixed-prompt.ts';
import { withNotes } from '../context/history.ts';
import { fitOrRefuse } from '../context/request.ts';
import type { ChatModel } from '../contracts/model.ts';
import type { EngineParts } from '../contracts/parts.ts';
import type { CallOutcome } from '../contracts/tool.ts';
import type { ActiveTurn, Generated, GenerateRequest, TurnPlan } from '../contracts/turn.ts';
import type { Chat } from '../home/chats/chat.ts';
import type {
  Activity,
  Attachment,
  Language,
  Localized,
  Note,
  SendOptions,
  Settings,
  ToolCall,
} from '../protocol/index.ts';
import type { Draft } from './call-draft.ts';
import { emptyReply, type StreamWatcher, streamInto } from './stream.ts';
import { runOwnCalls } from './tool-call.ts';

/** Reasoning counts against a runtime's output limit, and would otherwise leave no room for the answer. */
const THINKING_TOKENS = 2048;
/** The share of the window that notes leave for the summary, recent turns and this turn's calls. */
const HISTORY_SHARE = 0.15;

/** Of a request whose reply is not shown, this is all that the user need hear. */
function isLongWait({ phase, total = 0 }: Activity): boolean {
  return phase === 'loading' || (phase === 'reading' && total > 400);
}

/** `whole` is the reply so far, which `delta` ends. */
function withoutStart<Delta extends { text?: string }>(delta: Delta, whole: string, start = ''): Delta {
  return { ...delta, text: whole.slice(Math.max(start.length, whole.length - (delta.text?.length ?? 0))) };
}

export function planFrom({ generation }: Settings, thinking: boolean): TurnPlan {
  const { context, maxOutput, temperature, topP, topK, minP, repetitionPenalty } = generation;
  const sampling = { temperature, topP, topK, minP, repetitionPenalty };
  return { sampling, context, maxOutput: maxOutput + (thinking ? THINKING_TOKENS : 0), thinking };
}

export class RunningTurn implements ActiveTurn {
  text = '';
  attachments: Attachment[] = [];
  language: Language;
  readonly plan: TurnPlan;
  readonly notes: Note[] = [];
  /** What the user has been shown of a reply that is not logged yet. A stop or a failure keeps it. */
  shown = { text: '', reasoning: '' };
  /** The file that was last shown being written, and how many steps the turn had then. */
  private draft: (Draft & { steps: number }) | undefined;
  private activity: Activity = { phase: 'preparing' };
  private chosenModel: Promise<ChatModel> | undefined;

  constructor(
    readonly parts: EngineParts,
    readonly chat: Chat,
    readonly id: string,
    readonly options: SendOptions,
    readonly signal: AbortSignal,
  ) {
    this.language = parts.host.language;
    this.takeUp(chat.turn(id));
    this.plan = planFrom(parts.host.settings.current, chat.meta.thinking);
    this.plan.way = options.way;
    for (const feature of parts.features) feature.tune?.(this.plan, chat);
  }

  /** Makes this the message that the turn answers. */
  takeUp({ text, attachments }: { text: string; attachments: Attachment[] }): void {
    this.text = text;
    this.attachments = attachments;
    // A command's name and a keyword or two after it are English in any language.
    this.language = languageOf(text.replace(/^\s*[/／]\w+(?:(?: [\w-]+){1,2}\s*$)?/, ''), this.parts.host.language);
  }

  model(): Promise<ChatModel> {
    this.chosenModel ??= this.parts.models.get({ modelId: this.chat.meta.modelId, override: this.options.model });
    return untilAborted(this.chosenModel, this.signal);
  }

  async room(): Promise<number> {
    const model = await this.model();
    const { threshold, window } = budgetOf(model, this.plan);
    const message = tokensOf(model, [{ role: 'user', text: withNotes(this.text, this.notes) }]);
    const taken = fixedPrompt(this.parts, this.chat.personaId, model).tokens + message + window * HISTORY_SHARE;
    return Math.max(0, Math.floor(threshold - taken));
  }

  reply(text: string, source: 'code' | 'reflex' | 'model' = 'code'): void {
    const reasoning = (source === 'model' && this.shown.reasoning) || undefined;
    this.chat.append({ type: 'assistant', turnId: this.id, id: newId(), source, text, reasoning, calls: [] });
    this.shown = { text: '', reasoning: '' };
  }

  warn(text: Localized): void {
    this.chat.showCard(this.id, 'notice', text, { tone: 'warning' });
  }

  progress(label: Localized, done?: number, total?: number): void {
    this.report({ phase: 'working', label, done, total });
  }

  report(activity: Activity): void {
    if (this.signal.aborted) return;
    this.activity = activity;
    this.parts.host.emit({ type: 'turn.activity', chatId: this.chat.id, turnId: this.id, activity });
  }

  /** Says that the model is silent, or with 0, again what was said before. */
  reportSilence(seconds: number): void {
    const before = this.activity;
    const label = {
      zh: `模型已经 ${seconds} 秒没有回应。可以再等等，或者停止后检查模型服务`,
      en: `The model has sent nothing for ${seconds} s. Wait, or stop and check its server`,
    };
    this.report(seconds > 0 ? { phase: 'working', label } : before);
    this.activity = before;
  }

  showDraft({ path, text }: Draft): void {
    const shown = this.unloggedDraft()?.text ?? '';
    this.draft = { path, text, steps: this.chat.turn(this.id).steps.length };
    const from = text.startsWith(shown) ? shown.length : 0;
    this.parts.host.emit({
      type: 'turn.draft',
      chatId: this.chat.id,
      turnId: this.id,
      path,
      from,
      text: text.slice(from),
    });
  }

  /** The file that was being written, unless its reply has been logged since. */
  unloggedDraft(): Draft | undefined {
    const since = this.chat.turn(this.id).steps.slice(this.draft?.steps);
    return since.some(({ type }) => type === 'assistant') ? undefined : this.draft;
  }

  show(delta: { text?: string; reasoning?: string; replace?: boolean }): void {
    const before = delta.replace ? { text: '', reasoning: '' } : this.shown;
    this.shown = { text: before.text + (delta.text ?? ''), reasoning: before.reasoning + (delta.reasoning ?? '') };
    this.parts.host.emit({ type: 'turn.delta', chatId: this.chat.id, turnId: this.id, ...delta });
  }

  async generate({ show, stopWhen, cutLoops, ...asked }: GenerateRequest): Promise<Generated> {
    const model = await this.model();
    const { window, maxOutput, limit } = budgetOf(model, {
      ...this.plan,
      maxOutput: asked.maxOutput ?? this.plan.maxOutput,
    });
    const room = limit - model.countTokens(asked.system + (asked.replyStart ?? '')) - 32;
    const request = {
      ...asked,
      messages: fitOrRefuse(model, asked.messages, room, window),
      tools: [],
      sampling: asked.sampling ?? this.plan.sampling,
      thinking: asked.thinking ?? this.plan.thinking,
      purpose: asked.purpose ?? 'side',
      context: window,
      maxOutput,
    };
    const reply = emptyReply();
    const drafted = (show === 'file' && this.unloggedDraft()?.text) || '';
    const isContinued = asked.replyStart && drafted.endsWith(asked.replyStart);
    const earlier = isContinued ? drafted.slice(0, -(asked.replyStart ?? '').length) : drafted && `${drafted}\n\n`;
    const onDelta: StreamWatcher['onDelta'] = (delta) => {
      if (show !== 'file') this.show(show === 'new' ? withoutStart(delta, reply.text, asked.replyStart) : delta);
      else if (reply.text) this.showDraft({ path: '', text: earlier + reply.text });
    };
    await streamInto(reply, model, request, this.signal, {
      onActivity: (activity) => (show || isLongWait(activity)) && this.report(activity),
      onSilence: (seconds) => this.reportSilence(seconds),
      onDelta: show ? onDelta : undefined,
      stopWhen: ({ text }) => Boolean(stopWhen?.(text) || (cutLoops && loopStart(text) !== undefined)),
    });
    // A reply that code ended has no count from the runtime.
    const usage = reply.usage ?? {
      input: tokensOf(model, request.messages) + model.countTokens(request.system + (asked.replyStart ?? '')),
      output: model.countTokens(reply.text.slice(asked.replyStart?.length)),
    };
    const context = { used: usage.input + usage.output, window };
    if (show) this.parts.host.emit({ type: 'turn.context', chatId: this.chat.id, context });
    const loop = cutLoops ? loopStart(reply.text) : undefined;
    const reason = loop !== undefined ? 'loop' : reply.reason === 'length' ? 'length' : 'stop';
    return { text: reply.text.slice(0, loop), reason, usage, probabilities: reply.probabilities };
  }

  async call(calls: Pick<ToolCall, 'name' | 'arguments'>[]): Promise<CallOutcome[]> {
    // Text that was shown while it was written is in the call now.
    if (this.shown.text) this.show({ replace: true });
    return runOwnCalls(this, calls, await this.model());
  }
}
