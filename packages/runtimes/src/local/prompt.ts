// Renders a conversation with the model's own chat template, and finds the start that never changes.

import { randomUUID } from 'node:crypto';
import { Template } from '@huggingface/jinja';
import { KohanaError, type ModelMessage, type ModelRequest } from '@kohana/core';
import { toolDefinitions } from '../endpoint/body.ts';
import type { ModelFacts } from '../formats/facts.ts';

const CHATML =
  "{% for message in messages %}<|im_start|>{{ message.role }}\n{{ message.content }}<|im_end|>\n{% endfor %}<|im_start|>assistant{{ '\\n' }}";

type Conversation = Pick<ModelRequest, 'system' | 'messages' | 'tools' | 'thinking' | 'fixedMessages'>;

/** A template's line with today's date is left out, or no saved prefix would last past midnight. */
const DATE_MARK = randomUUID();
const DATE_LINE = new RegExp(`[^\\n>]{0,80}${DATE_MARK}[^\\n<]{0,80}\\n?`, 'g');

const withoutDate = (prompt: string) => (prompt.includes(DATE_MARK) ? prompt.replace(DATE_LINE, '') : prompt);

/**
 * SmolLM3's template has Python print each tool, which this Jinja cannot do; JSON is the nearest. Granite's indents
 * the tools, which costs tokens in every chat.
 */
const runnable = (template: string) =>
  template
    .replaceAll('strftime_now', 'date_mark')
    .replace(/tojson\(indent=\d\)/g, 'tojson')
    .replace(/\btool\s*\|\s*string\b/g, 'tool | tojson');

interface TemplateMessage {
  role: string;
  content: string;
  reasoning_content?: string;
}

function turnOf(message: ModelMessage): TemplateMessage {
  if (message.role !== 'assistant') return { role: message.role, content: message.text };
  // Without a string here, MiniCPM's template looks for `</think>` in the content, which may be a file being written.
  return { role: 'assistant', content: message.text, reasoning_content: message.reasoning ?? '' };
}

/** For a template that knows only a user and an assistant, taking turns. */
function alternating(turns: TemplateMessage[]): TemplateMessage[] {
  const merged: TemplateMessage[] = [];
  for (const turn of turns) {
    const role = turn.role === 'assistant' ? 'assistant' : 'user';
    const last = merged.at(-1);
    if (last?.role === role) last.content += `\n\n${turn.content}`;
    else merged.push({ ...turn, role });
  }
  return merged;
}

function unusable(error: unknown): KohanaError {
  const reason = error instanceof Error ? error.message : String(error);
  return new KohanaError('MODEL_UNSUPPORTED', {
    zh: `无法使用这个模型的对话模板（${reason}）。请换一个模型，或通过 LM Studio、Ollama 使用它。`,
    en: `This model's chat template cannot be used (${reason}). Pick another model, or serve this one with LM Studio or Ollama.`,
  });
}

/** A conversation as the text that the model reads, by its own chat template. */
export class PromptFormat {
  private readonly template: Template;
  private readonly listsTools: boolean;

  constructor(private readonly facts: Pick<ModelFacts, 'template' | 'bos' | 'eos'>) {
    this.listsTools = /\btools\b/.test(facts.template ?? '');
    try {
      this.template = new Template(runnable(facts.template ?? CHATML));
    } catch (error) {
      throw unusable(error);
    }
  }

  render({ system, messages, tools, thinking }: Conversation): string {
    const definitions = toolDefinitions(tools);
    let turns = messages.map(turnOf);
    if (tools.length > 0 && !this.listsTools) {
      system += `\n\n<tools>\n${definitions.map((tool) => JSON.stringify(tool)).join('\n')}\n</tools>\nCall a tool as <function name="NAME"><param name="KEY">VALUE</param></function>.`;
      turns = turns.map((turn) =>
        turn.role === 'tool' ? { role: 'user', content: `<tool_response>\n${turn.content}\n</tool_response>` } : turn,
      );
    }
    if (system) turns.unshift({ role: 'system', content: system });
    const renderTurns = (given: TemplateMessage[]) =>
      this.template.render({
        messages: given,
        ...(tools.length > 0 && { tools: definitions }),
        add_generation_prompt: true,
        enable_thinking: thinking,
        bos_token: this.facts.bos,
        eos_token: this.facts.eos,
        date_mark: () => DATE_MARK,
      });
    try {
      return withoutDate(renderTurns(turns));
    } catch {
      try {
        return withoutDate(renderTurns(alternating(turns)));
      } catch (error) {
        throw unusable(error);
      }
    }
  }

  /** What every request with this system text, these tools and these fixed messages starts with. */
  fixedPrefix(conversation: Conversation): string {
    const fixed = conversation.messages.slice(0, conversation.fixedMessages ?? 0);
    const opening = (text: string) => this.render({ ...conversation, messages: [...fixed, { role: 'user', text }] });
    const [one, other] = [opening('a'), opening('b')];
    let length = 0;
    while (length < one.length && one[length] === other[length]) length++;
    return one.slice(0, length);
  }
}
