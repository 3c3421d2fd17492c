// Sets aside OpenHanako's settings for features that Kohana does not have, and refuses attempts to turn them on.

import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Host, isRecord, JsonFile, KohanaError, RetiredFeature, RetiredSetting } from '@kohana/core';
import { z } from 'zod';

/** How each feature's settings are keyed, in lower case and without `_`, `-` and spaces. */
const KEYS: Record<RetiredFeature, RegExp> = {
  computerUse: /^computer(use|$)/,
  telegram: /^telegram/,
  qq: /^qq(bot)?$/,
  dingtalk: /^dingtalk/,
  channels: /^channels?(enabled)?$/,
  multiAgent: /^(multiagent|subagent)/,
  imageGeneration: /^(imagegen|mediagen)/,
  videoGeneration: /^videogen/,
  autoUpdate: /^(auto(check)?update|updatechannel|updater)/,
};

const SECRET_KEY = /(keys?|secrets?|token|passw(or)?d|credentials?|auth(orization)?|cookies?|webhook\w*|headers|env)$/i;
/** A password, a bot's token or a query inside an address. */
const SECRET_IN_URL = /(?<=:\/\/)[^\s/@]+(?=@)|(?<=\/bot)\d+:[\w-]+|(?<=:\/\/\S{1,500}\?)\S+/g;

const Kept = z.looseObject({ settings: z.array(RetiredSetting).default([]) });

export function retiredFeatureOf(key: string): RetiredFeature | undefined {
  const plain = key.toLowerCase().replace(/[\s_-]/g, '');
  return RetiredFeature.options.find((feature) => KEYS[feature].test(plain));
}

/** Each retired feature's part of a settings file, and the rest as `other`, so that no value is dropped. */
export function sortSettings(file: string, settings: Record<string, unknown>): RetiredSetting[] {
  const found: RetiredSetting[] = [];
  const restOf = (section: Record<string, unknown>, prefix: string): object => {
    const entries = Object.entries(section).flatMap(([name, value]) => {
      const feature = retiredFeatureOf(name);
      if (!feature) return [[name, isRecord(value) ? restOf(value, `${prefix}${name}.`) : value]];
      found.push({ feature, file, key: prefix + name, value });
      return [];
    });
    return Object.fromEntries(entries);
  };
  const rest = restOf(settings, '');
  return Object.keys(rest).length > 0 ? [...found, { feature: 'other', file, key: '', value: rest }] : found;
}

export function featureUnavailable(): KohanaError {
  return new KohanaError('FEATURE_UNAVAILABLE', {
    zh: 'Kohana 没有这项功能。它以前的设置原样保留着，可以用 retired.get 读取，但不能修改。',
    en: 'Kohana does not have this feature. Its old settings are kept as they were: retired.get reads them, and nothing changes them.',
  });
}

/** A client that sends back all the settings that it was given changes nothing, and is let through. */
export function refuseRetiredSettings(patch: Record<string, unknown>, current: unknown): void {
  for (const [key, value] of Object.entries(patch)) {
    const stored = isRecord(current) ? current[key] : undefined;
    if (retiredFeatureOf(key) && !isDeepStrictEqual(value, stored)) throw featureUnavailable();
    if (/^bridges?$/.test(key) && isRecord(value)) refuseRetiredSettings(value, stored);
  }
}

/** The old settings of features that Kohana does not have, in a file that only the user can read. */
export class RetiredSettings {
  private readonly file: JsonFile<typeof Kept>;

  constructor(private readonly host: Host) {
    this.file = new JsonFile(join(host.home.root, 'imports', 'retired-settings.json'), Kept);
  }

  masked(feature?: RetiredSetting['feature']): RetiredSetting[] {
    const wanted = this.file.read().settings.filter((setting) => !feature || setting.feature === feature);
    return wanted.map((setting) => ({ ...setting, value: this.mask(setting.value, SECRET_KEY.test(setting.key)) }));
  }

  /** Those that are not kept yet. What is kept is never replaced. */
  newAmong(settings: RetiredSetting[]): RetiredSetting[] {
    const kept = new Set(this.file.read().settings.map(({ file, key }) => `${file}\n${key}`));
    return settings.filter(({ file, key }) => !kept.has(`${file}\n${key}`));
  }

  keep(settings: RetiredSetting[]): void {
    this.file.update((stored) => ({ ...stored, settings: [...stored.settings, ...settings] }));
  }

  private mask(value: unknown, isSecret: boolean): unknown {
    if (Array.isArray(value)) return value.map((item) => this.mask(item, isSecret));
    if (isRecord(value)) {
      const entries = Object.entries(value).map(([key, item]) => [
        key,
        this.mask(item, isSecret || SECRET_KEY.test(key)),
      ]);
      return Object.fromEntries(entries);
    }
    if (isSecret && value && typeof value !== 'boolean') return '[secret]';
    return typeof value === 'string' ? this.host.secrets.mask(value).replace(SECRET_IN_URL, '[secret]') : value;
  }
}
