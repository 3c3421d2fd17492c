// Reads the settings, and checks and saves changes to them.

import { KohanaError, problemOf } from '../../base/errors.ts';
import { isRecord } from '../../base/files/json.ts';
import { describeIssues, JsonFile } from '../../base/files/json-file.ts';
import { type Problem, Settings } from '../../protocol/index.ts';

function merge(base: unknown, patch: unknown): unknown {
  if (!isRecord(base) || !isRecord(patch)) return patch;
  const changed = Object.entries(patch).map(([key, value]) => [key, merge(base[key], value)]);
  return { ...base, ...Object.fromEntries(changed) };
}

export class SettingsStore {
  current = Settings.parse({});
  /** Why the file did not load. The defaults then hold, and nothing is saved until the file is repaired. */
  problem: Problem | undefined;
  private readonly file: JsonFile<typeof Settings>;

  constructor(
    path: string,
    private readonly onChange: (settings: Settings) => void,
  ) {
    this.file = new JsonFile(path, Settings);
    try {
      this.current = this.file.read();
    } catch (error) {
      this.problem = problemOf(error);
    }
  }

  /** Objects merge and arrays are replaced; `undefined` puts a value back to its default. */
  update(patch: Record<string, unknown>): Settings {
    this.current = this.file.update((stored) => {
      const next = Settings.safeParse(merge(stored, patch));
      if (next.success) return next.data;
      const reason = describeIssues(next.error);
      throw new KohanaError('INVALID_SETTINGS', {
        zh: `设置没有保存：${reason}`,
        en: `The settings were not saved: ${reason}`,
      });
    });
    this.problem = undefined;
    this.onChange(this.current);
    return this.current;
  }
}
