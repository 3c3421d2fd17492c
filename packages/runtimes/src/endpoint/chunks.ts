// Reads an OpenAI-style stream of server-sent events into checked chunks.

import { streamCut, type Usage } from '@kohana/core';
import { createParser } from 'eventsource-parser';
import { z } from 'zod';
import { streamGarbled } from './failures.ts';
import { Logprobs } from './logprobs.ts';

const LONGEST_EVENT = 16 * 1024 * 1024;

const ReportedUsage = z.object({
  prompt_tokens: z.number().nullish(),
  completion_tokens: z.number().nullish(),
  cached_tokens: z.number().nullish(),
  prompt_cache_hit_tokens: z.number().nullish(),
  prompt_tokens_details: z.object({ cached_tokens: z.number().nullish() }).nullish(),
});

const TextPart = z.object({ text: z.string().nullish() });
/** Mistral's `content` is a list of parts. */
const Part = TextPart.extend({ thinking: z.union([z.string(), z.array(TextPart)]).nullish() });

const Delta = z.object({
  content: z.union([z.string(), z.array(Part)]).nullish(),
  reasoning_details: z.array(z.record(z.string(), z.unknown())).nullish(),
  reasoning: z.string().nullish(),
  reasoning_content: z.string().nullish(),
  tool_calls: z
    .array(
      z.object({
        index: z.number().nullish(),
        id: z.string().nullish(),
        extra_content: z.unknown().optional(),
        function: z.object({ name: z.string().nullish(), arguments: z.unknown().optional() }).nullish(),
      }),
    )
    .nullish(),
});
export type Delta = z.infer<typeof Delta>;

const Chunk = z.object({
  error: z.unknown().optional(),
  usage: ReportedUsage.nullish(),
  choices: z
    .array(
      z.object({
        delta: Delta.nullish(),
        message: Delta.nullish(),
        text: z.string().nullish(),
        logprobs: Logprobs.nullish().catch(undefined),
        finish_reason: z.string().nullish(),
        usage: ReportedUsage.nullish(),
      }),
    )
    .nullish(),
});
type Chunk = z.infer<typeof Chunk> & { isDone?: true };

function joined(parts: string | z.infer<typeof TextPart>[] | null | undefined): string {
  return Array.isArray(parts) ? parts.map(({ text }) => text ?? '').join('') : (parts ?? '');
}

export function wordsIn({ content, reasoning, reasoning_content }: Delta): { text: string; reasoning: string } {
  const thinking = Array.isArray(content) ? content.map((part) => joined(part.thinking)).join('') : '';
  return { text: joined(content), reasoning: reasoning_content || reasoning || thinking };
}

export function usageIn(chunk: Chunk): Usage | undefined {
  const usage = chunk.usage ?? chunk.choices?.[0]?.usage;
  if (usage?.prompt_tokens == null) return undefined;
  const cached = usage.prompt_tokens_details?.cached_tokens ?? usage.cached_tokens ?? usage.prompt_cache_hit_tokens;
  return { input: usage.prompt_tokens, output: usage.completion_tokens ?? 0, ...(cached != null && { cached }) };
}

function parseChunk(json: string): Chunk {
  try {
    return Chunk.parse(JSON.parse(json));
  } catch {
    throw streamGarbled();
  }
}

/**
 * The chunks of an OpenAI-style stream, and its comments as strings, up to `[DONE]`, which is the last. A server that ignores `stream`
 * and answers with one JSON object gives that as the only chunk.
 */
export async function* readChunks(response: Response, signal: AbortSignal): AsyncGenerator<Chunk | string> {
  const ready: { data?: string; comment?: string }[] = [];
  const parser = createParser({
    onEvent: ({ data }) => ready.push({ data }),
    onComment: (comment) => ready.push({ comment }),
  });
  const decoder = new TextDecoder();
  const reader = response.body?.getReader();
  let isStream = false;
  let unread = '';
  for (;;) {
    const piece = await reader?.read().catch(() => {
      throw signal.aborted ? signal.reason : streamCut();
    });
    if (!piece || piece.done) break;
    const text = decoder.decode(piece.value, { stream: true });
    parser.feed(text);
    unread = ready.length > 0 ? '' : unread + text;
    if (unread.length > LONGEST_EVENT) throw streamGarbled();
    for (const { data, comment } of ready.splice(0)) {
      isStream = true;
      if (data?.trim() === '[DONE]') return yield { isDone: true };
      if (data?.trim()) yield parseChunk(data);
      else if (comment) yield comment;
    }
  }
  if (!isStream && unread.trim() && !unread.trimStart().startsWith('data:')) yield parseChunk(unread);
}
