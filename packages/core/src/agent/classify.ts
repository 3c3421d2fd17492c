/**
 * A feature's own narrow question, which any model can answer, in a turn or outside one. The reply is a label, and after
 * a colon any words that go with it. A runtime that offers choices gives each label's probability; any other model
 * writes its label, and is taken at its word.
 */
import type { ChatModel } from '../contracts/model.ts';
import type { Prompt } from '../contracts/step.ts';
import type { ActiveTurn, GenerateRequest } from '../contracts/turn.ts';
import { requestOf } from '../understanding/questions.ts';
import { emptyReply, streamInto } from './stream.ts';

const REPLY_TOKENS = 200;
/** Some cloud models reason whether asked to or not, and that counts against the limit. */
const CLOUD_REPLY_TOKENS = 2000;
const SIDE_CONTEXT = 4096;

/** A turn is one. */
export interface Asker extends Pick<ActiveTurn, 'model' | 'signal'> {
  generate(request: Question): Promise<{ text: string; probabilities?: number[] }>;
}

type Question = ReturnType<typeof requestOf> &
  Pick<GenerateRequest, 'constraint' | 'replyStart' | 'stopWhen'> & { maxOutput: number };

export interface Verdict<Label extends string> {
  /** The likeliest. */
  label: Label;
  chanceOf(...labels: Label[]): number;
  /** What the model writes after the label. It may take another request, and is empty if that fails. */
  details(label?: Label): Promise<string>;
}

/** For a question that belongs to no running turn. Nothing is shown or logged. */
export function askerFor(model: () => Promise<ChatModel>, signal: AbortSignal): Asker {
  return {
    model,
    signal,
    async generate({ stopWhen, ...question }) {
      const reply = emptyReply();
      const request = { ...question, tools: [], purpose: 'side' as const, context: SIDE_CONTEXT };
      await streamInto(reply, await model(), request, signal, { stopWhen: ({ text }) => Boolean(stopWhen?.(text)) });
      return reply;
    },
  };
}

const endsLine = (text: string) => /\S.*\n/.test(text);
const afterLabel = (text = '') => /[:：](.*)/.exec(text)?.[1]?.trim() ?? '';

/** Nothing where the model fails or gives none of the labels, so each caller says what is safe then. A stop is thrown. */
export async function classify<const Label extends string>(
  asker: Asker,
  { instructions, examples }: Prompt,
  question: string,
  labels: readonly Label[],
): Promise<Verdict<Label> | undefined> {
  const prompt = { instructions: `${instructions}\nBegin your reply with one of: ${labels.join(', ')}.`, examples };
  const attempt = async <Result>(work: Promise<Result>) => {
    const result = await work.catch(() => undefined);
    asker.signal.throwIfAborted();
    return result;
  };
  const info = (await attempt(asker.model()))?.info;
  if (!info) return undefined;
  const maxOutput = info.profile === 'cloud' ? CLOUD_REPLY_TOKENS : REPLY_TOKENS;
  const ask = (how: Partial<Question>) =>
    attempt(asker.generate({ ...requestOf(prompt, question), maxOutput, ...how }));

  if (!info.constraints.includes('choices')) {
    const text = (await ask({ stopWhen: endsLine }))?.text ?? '';
    const label = labels.find((one) => one === /^\W*(\w+)/.exec(text)?.[1]?.toLowerCase());
    return (
      label && { label, chanceOf: (...some) => Number(some.includes(label)), details: async () => afterLabel(text) }
    );
  }
  const chances = (await ask({ constraint: { choices: [...labels] } }))?.probabilities ?? [];
  const label = labels[chances.indexOf(Math.max(...chances))];
  // A reply that is none of the choices leaves them all level.
  if (!label || chances.every((chance) => chance === chances[0])) return undefined;
  return {
    label,
    chanceOf: (...some) => some.reduce((sum, one) => sum + (chances[labels.indexOf(one)] ?? 0), 0),
    details: async (meant = label) => afterLabel((await ask({ replyStart: `${meant}:`, stopWhen: endsLine }))?.text),
  };
}
