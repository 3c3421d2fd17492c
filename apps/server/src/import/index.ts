// The import feature: the commands that preview and run an import, and that show the settings which were set aside.

import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { type CommandArguments, type Feature, type Host, isFolder, KohanaError, oneAtATime } from '@kohana/core';
import { pathOfSource } from '@kohana/documents/archive';
import type { Services } from './pass.ts';
import { featureUnavailable, RetiredSettings, refuseRetiredSettings } from './retired.ts';

function findDataFolder(): string | null {
  const { HANA_HOME } = process.env;
  const places = HANA_HOME ? [resolve(HANA_HOME)] : ['.hanako', '.hanako-dev'].map((name) => join(homedir(), name));
  return places.find((place) => isFolder(join(place, 'agents'))) ?? null;
}

/** Moving in from OpenHanako, and the old settings of the features that Kohana does not have. */
export function createImport(host: Host, services: Services): Feature {
  const closing = new AbortController();
  const inTurn = oneAtATime();

  /** One at a time, since two would each take the other's work for new. */
  function start({ source, cardMemories }: CommandArguments<'import.run'>, isPreview: boolean) {
    const path = source ? pathOfSource(host, source) : findDataFolder();
    if (!path) {
      throw new KohanaError('NOT_FOUND', {
        zh: '没有找到 OpenHanako 的数据（通常在 ~/.hanako）。请指定它的文件夹。',
        en: "OpenHanako's data was not found (it is usually in ~/.hanako). Name its folder.",
      });
    }
    return inTurn(async () => {
      const { importFrom } = await import('./importer.ts');
      return importFrom(host, services, { path, cardMemories, isPreview, signal: closing.signal });
    });
  }

  return {
    commands: {
      'import.find': () => ({ path: findDataFolder() }),
      'import.preview': (wish) => start(wish, true),
      'import.run': (wish) => start(wish, false),
      'retired.get': ({ feature }) => ({ settings: new RetiredSettings(host).masked(feature) }),
      'retired.update'() {
        throw featureUnavailable();
      },
    },
    checkSettings: (patch) => refuseRetiredSettings(patch, host.settings.current),
    async close() {
      closing.abort();
      await inTurn(() => {});
    },
  };
}
