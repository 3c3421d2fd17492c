// The engine: checks each command against the protocol, hands it to the feature that handles it, and passes events to
// the clients.

import { turnCommands } from '../agent/commands.ts';
import { allSlashCommands } from '../agent/slash-commands.ts';
import { TurnQueue } from '../agent/turn-queue.ts';
import { KohanaError, problemOf } from '../base/errors.ts';
import { describeIssues } from '../base/files/json-file.ts';
import type { CommandHandlers, Feature } from '../contracts/feature.ts';
import type { EngineParts } from '../contracts/parts.ts';
import type { Host } from '../home/host.ts';
import {
  type CommandInput,
  type CommandName,
  type CommandOutput,
  commands,
  type EngineClient,
  type EngineEvent,
} from '../protocol/index.ts';
import { chatFeature } from './chat-commands.ts';
import { settingsFeature } from './settings-commands.ts';

/** Commands in, events out. */
export class Engine implements EngineClient {
  readonly host: Host;
  private readonly features: Feature[];
  private readonly handlers: CommandHandlers;
  private readonly queue: TurnQueue;
  private readonly closing = new AbortController();

  constructor(parts: EngineParts) {
    const slashCommands = allSlashCommands(parts);
    this.host = parts.host;
    this.queue = new TurnQueue(parts, slashCommands);
    this.features = [
      ...parts.features,
      chatFeature(parts, this.queue),
      settingsFeature(parts.host, () => this.features),
    ];
    this.handlers = Object.assign(
      turnCommands(parts, this.queue, slashCommands, this.closing.signal),
      ...this.features.map((feature) => feature.commands),
    );
  }

  async handle<Name extends CommandName>(name: Name, input: CommandInput<Name>): Promise<CommandOutput<Name>> {
    return (await this.dispatch(name, input)) as CommandOutput<Name>;
  }

  /** For a command from the wire. A handler that needs no wait returns at once, before any further event. */
  dispatch(name: string, input: unknown): unknown {
    const handler = Object.hasOwn(commands, name) && this.handlers[name as CommandName];
    if (!handler)
      throw new KohanaError('UNKNOWN_COMMAND', { zh: `没有 ${name} 这个命令。`, en: `There is no command ${name}.` });
    const checked = commands[name as CommandName].input.safeParse(input);
    if (checked.success) return (handler as (input: unknown) => unknown)(checked.data);
    const reason = describeIssues(checked.error);
    throw new KohanaError('INVALID_INPUT', {
      zh: `${name} 的参数不对：${reason}`,
      en: `Bad input for ${name}: ${reason}`,
    });
  }

  subscribe(listener: (event: EngineEvent) => void): () => void {
    return this.host.subscribe(listener);
  }

  /** Starts what runs by itself: bridges and reminders. One that fails to start does not hold up the others. */
  async start(): Promise<void> {
    const starting = this.features.map(async (feature) => feature.start?.(this));
    for (const result of await Promise.allSettled(starting)) {
      if (result.status === 'rejected') console.error(problemOf(result.reason).message[this.host.language]);
    }
  }

  /** Resolves when no turn is running or waiting. */
  idle(): Promise<void> {
    return this.queue.idle();
  }

  async close(): Promise<void> {
    if (this.closing.signal.aborted) return;
    this.closing.abort();
    await this.queue.stop();
    await Promise.allSettled(this.features.map(async (feature) => feature.close?.()));
  }
}
