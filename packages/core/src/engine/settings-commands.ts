// The commands that read and change the settings, and that report the engine's status.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { problemOf } from '../base/errors.ts';
import type { Feature } from '../contracts/feature.ts';
import type { Host } from '../home/host.ts';
import { type ComponentStatus, verbatim } from '../protocol/index.ts';

export function versionAt(appRoot: string): string {
  return z.object({ version: z.string() }).parse(JSON.parse(readFileSync(join(appRoot, 'package.json'), 'utf8')))
    .version;
}

async function statusOf(feature: Feature): Promise<ComponentStatus[]> {
  try {
    return (await feature.status?.()) ?? [];
  } catch (error) {
    const { code, message } = problemOf(error);
    return [{ id: code, name: { zh: '故障', en: 'Fault' }, state: 'error', detail: message }];
  }
}

export function settingsFeature(host: Host, features: () => Feature[]): Feature {
  const { settings } = host;
  return {
    commands: {
      'settings.get': () => ({
        settings: settings.current,
        workspace: host.defaultWorkspace(),
        problem: settings.problem,
      }),
      'settings.update': ({ patch }) => {
        for (const feature of features()) feature.checkSettings?.(patch);
        return { settings: settings.update(patch) };
      },
      'engine.status': async () => ({
        version: versionAt(host.appRoot),
        home: host.home.root,
        components: (await Promise.all(features().map(statusOf))).flat(),
      }),
    },
    status: () => [
      {
        id: 'settings',
        name: { zh: '设置', en: 'Settings' },
        state: settings.problem ? 'error' : 'ok',
        detail: settings.problem?.message ?? verbatim(host.home.settings),
      },
    ],
  };
}
