// The flags that several commands share, and how the model flags become a choice of model for one message.

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { describeIssues, KohanaError, ModelOverride } from '@kohana/core';
import { type Command, Option } from 'commander';

export interface ModelFlags {
  model?: string;
  runtime?: string;
  baseUrl?: string;
  dialect?: string;
}

export interface TurnFlags extends ModelFlags {
  workspace?: string;
  yes?: boolean;
  continue?: boolean;
  attach?: string[];
  json?: boolean;
}

export function withModelFlags(command: Command): Command {
  return command
    .option(
      '--model <name|path>',
      "a hub name, a GGUF file or a folder; with --base-url, the server's name for the model",
    )
    .addOption(new Option('--runtime <runtime>', 'the local runtime').choices(['mlx', 'llama']))
    .option('--base-url <url>', 'an OpenAI-compatible server; its key is read from KOHANA_API_KEY')
    .addOption(
      new Option('--dialect <dialect>', 'how the model spells tool calls').choices([
        'minicpm',
        'granite',
        'hermes',
        'json',
        'native',
      ]),
    );
}

export function withTurnFlags(command: Command): Command {
  return withModelFlags(command)
    .option('--workspace <dir>', 'the folder to work in (default: the one in the settings)')
    .option('--yes', 'approve what the policy would ask about')
    .option('--continue', 'go on with the latest chat')
    .option('--attach <file>', 'attach a file; may be repeated', (file, files: string[] = []) => [...files, file])
    .option('--json', 'print one event a line');
}

/** The engine may be another process with another folder and environment, so paths and the key are settled here. */
export function overrideOf({ model, runtime, baseUrl, dialect }: ModelFlags): ModelOverride | undefined {
  if (!model && !runtime && !baseUrl && !dialect) return undefined;
  const override = ModelOverride.safeParse({
    model: model && !baseUrl && existsSync(model) ? resolve(model) : model,
    apiKey: (baseUrl && process.env.KOHANA_API_KEY) || undefined,
    runtime,
    baseUrl,
    dialect,
  });
  if (override.success) return override.data;
  const reason = describeIssues(override.error);
  throw new KohanaError('INVALID_INPUT', { zh: `模型参数不对：${reason}`, en: `Bad model flags: ${reason}` });
}
