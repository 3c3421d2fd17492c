// What the protocol's tables are made of: how a command or an event is declared, and the types that all of them use.

import { z } from 'zod';

export const Language = z.enum(['zh', 'en']);
export type Language = z.infer<typeof Language>;

/** Every sentence meant for a person travels in both languages, and the client picks one. */
export const Localized = z.object({ zh: z.string(), en: z.string() });
export type Localized = z.infer<typeof Localized>;

/** What went wrong and what to do about it. `code` is stable and meant for programs. */
export const Problem = z.object({ code: z.string(), message: Localized });
export type Problem = z.infer<typeof Problem>;

export const Nothing = z.object({});

/** Ids become file names, so they hold nothing that a path could trip on. */
export const Id = z.string().regex(/^[\w-]{1,80}$/);

export const HttpUrl = z.url({ protocol: /^https?$/ });

export function command<Input extends z.ZodType, Output extends z.ZodType>(
  about: string,
  input: Input,
  output: Output,
) {
  return { about, input, output };
}

export function event<Payload extends z.ZodType>(about: string, payload: Payload) {
  return { about, payload };
}

/** Text that reads the same in both languages: a file name, a number. */
export function verbatim(text: string): Localized {
  return { zh: text, en: text };
}
