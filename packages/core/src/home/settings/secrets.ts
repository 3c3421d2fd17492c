// Stores keys and tokens, and masks them in any text that is logged or shown.

import { z } from 'zod';
import { problemOf } from '../../base/errors.ts';
import { JsonFile } from '../../base/files/json-file.ts';
import type { Problem } from '../../protocol/index.ts';

const SecretsFile = z.looseObject({ secrets: z.record(z.string(), z.string()).default({}) });

/** Shorter values would mask ordinary words. */
const SHORTEST_MASKED = 8;
const KEY_SHAPES =
  /\b(?:sk|pk|rk)-[\w-]{16,}|\b(?:ghp|gho|ghs|hf|xox[abp])[_-][\w-]{16,}|\bAKIA[0-9A-Z]{16}\b|(?<=\bBearer )[\w.~+/=-]{16,}/g;

/** Keys and tokens, apart from the settings so that no event, log or backup carries them. */
export class Secrets {
  private readonly file: JsonFile<typeof SecretsFile>;

  constructor(path: string) {
    this.file = new JsonFile(path, SecretsFile);
  }

  get(name: string): string | undefined {
    return this.file.read().secrets[name];
  }

  set(name: string, value: string | undefined): void {
    this.file.update((stored) => {
      const { [name]: _replaced, ...others } = stored.secrets;
      return { ...stored, secrets: value ? { ...others, [name]: value } : others };
    });
  }

  /** Hides the stored secrets, those in Kohana's own variables, and whatever has the shape of a key. */
  mask(text: string): string {
    return this.values()
      .reduce((masked, secret) => masked.replaceAll(secret, '[secret]'), text)
      .replace(KEY_SHAPES, '[secret]');
  }

  /** A failure as it may be shown or logged: its words can quote a key. */
  maskedProblemOf(error: unknown): Problem {
    const { code, message } = problemOf(error);
    return { code, message: { zh: this.mask(message.zh), en: this.mask(message.en) } };
  }

  private values(): string[] {
    const values = Object.entries(process.env).flatMap(([name, value]) =>
      /^KOHANA_.*KEY$/.test(name) && value ? [value] : [],
    );
    try {
      values.push(...Object.values(this.file.read().secrets));
    } catch {
      // A damaged file is reported where a key is needed; masking by shape goes on.
    }
    return values.filter((value) => value.length >= SHORTEST_MASKED);
  }
}
