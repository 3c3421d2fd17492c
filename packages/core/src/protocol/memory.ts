// The settings, commands, events and cards of memory and pins.

import { z } from 'zod';
import { command, event, Id, Nothing, Problem } from './define.ts';

export const MAX_MEMORY_CHARACTERS = 2000;

export const Confidence = z.enum(['low', 'medium', 'high']);
export type Confidence = z.infer<typeof Confidence>;

export const MemorySettings = z.looseObject({
  /** When off, nothing is stored or recalled. Pins stay in the prompt. */
  enabled: z.boolean().default(true),
  /** How sure a remark must be to be stored unasked. With `orders`, none is. */
  floor: z.enum([...Confidence.options, 'orders']).default('medium'),
});

export const MemoryItem = z.object({
  id: Id,
  text: z.string(),
  /** A `rule` says how to behave, so it goes into every chat; a `fact` goes where it is relevant. */
  kind: z.enum(['fact', 'rule']),
  origin: z.enum(['order', 'remark', 'typed', 'import']),
  strength: z.number().min(0).max(1),
  uses: z.number().int().min(0),
  /** When the text was last set. */
  at: z.number(),
  usedAt: z.number().optional(),
  /** It was stored with no model, which has yet to say whether it is a rule and what it replaces. */
  unsettled: z.boolean().optional(),
  /** What it replaced, the latest first. `memory.update` with one of these texts brings it back. */
  earlier: z.array(z.object({ text: z.string(), at: z.number() })).optional(),
});
export type MemoryItem = z.infer<typeof MemoryItem>;

export const PinList = z.object({
  pins: z.array(z.object({ text: z.string(), inPrompt: z.boolean() })),
  tokens: z.number(),
  budget: z.number(),
});
export type PinList = z.infer<typeof PinList>;

const ofPersona = z.object({ personaId: Id });
const ofMemory = ofPersona.extend({ id: Id });
const Text = z.string().trim().min(1).max(MAX_MEMORY_CHARACTERS);
const ofPin = ofPersona.extend({ pin: z.string() });

export const memoryCommands = {
  'memory.list': command(
    'Memories that hold every word of the query, the latest first. `problem` says what could not be read.',
    ofPersona.extend({
      query: z.string().max(200).default(''),
      offset: z.number().int().min(0).default(0),
      limit: z.number().int().min(1).max(100_000).default(50),
    }),
    z.object({
      memories: z.array(MemoryItem.extend({ reflex: z.boolean() })),
      total: z.number(),
      problem: Problem.optional(),
    }),
  ),
  'memory.add': command(
    'Store a memory, as 「记住：…」 would. What it replaces is found afterwards, and announced by `memory.changed`.',
    ofPersona.extend({ text: Text }),
    z.object({ memory: MemoryItem, replaced: z.array(MemoryItem) }),
  ),
  'memory.update': command(
    "Change a memory's text. It stops being a reflex.",
    ofMemory.extend({ text: Text }),
    MemoryItem,
  ),
  'memory.delete': command(
    'Delete memories. `memory.putBack` takes what this returns.',
    ofPersona.extend({ ids: z.array(Id) }),
    z.object({ deleted: z.array(MemoryItem) }),
  ),
  'memory.putBack': command(
    'Bring deleted memories back.',
    ofPersona.extend({ memories: z.array(MemoryItem.extend({ text: Text })) }),
    Nothing,
  ),
  'memory.undo': command(
    'Undo what a `memory` card reports.',
    z.object({ chatId: Id, turnId: Id, cardId: Id }),
    Nothing,
  ),
  'memory.pin': command('Turn a memory into a pin.', ofMemory, PinList),
  'pin.list': command('The pins, and how much of their budget they take.', ofPersona, PinList),
  'pin.add': command('Add a pin, if it fits the budget.', ofPersona.extend({ text: Text }), PinList),
  'pin.update': command('Change the pin whose text is `pin`.', ofPin.extend({ text: Text }), PinList),
  'pin.remove': command(
    'Remove a pin, or with `keep` turn it into an ordinary memory.',
    ofPin.extend({ keep: z.boolean().default(false) }),
    PinList,
  ),
};

export const memoryEvents = {
  'memory.changed': event("A persona's memories or pins changed.", ofPersona),
};

export const memoryCards = {
  /** The receipt for what was stored, replaced or forgotten. */
  memory: z.object({
    personaId: Id,
    added: z.array(MemoryItem),
    removed: z.array(MemoryItem),
    undone: z.boolean(),
  }),
};
