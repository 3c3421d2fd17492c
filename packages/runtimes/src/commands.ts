// The `model.*` commands: listing, adding, installing, removing and testing models and endpoints.

import { rm } from 'node:fs/promises';
import { totalmem } from 'node:os';
import {
  type CommandHandlers,
  DEFAULT_MODEL_ID,
  ENDPOINT_PRESETS,
  type Host,
  isLoopback,
  KohanaError,
  newId,
  problemOf,
} from '@kohana/core';
import { choose, secretNameOf } from './choice.ts';
import { modelFolderOf } from './install/installed.ts';
import type { Library } from './library.ts';
import { localSourceOf } from './source.ts';

const isSameServer = (one: string, other: string) => new URL(one).origin === new URL(other).origin;

export function modelHandlers(host: Host, library: Library, closing: AbortSignal): CommandHandlers {
  const settings = () => host.settings.current.model;
  const save = (patch: Partial<ReturnType<typeof settings>>) => host.settings.update({ model: patch });
  const withAdded = (id: string) => [...new Set([...settings().added, id])];
  const savedEndpoint = (id: string | undefined) => settings().endpoints.find((endpoint) => endpoint.id === id);

  return {
    'model.list': async () => ({ models: await library.list(), activeId: settings().active, memoryBytes: totalmem() }),

    'model.describe': async ({ id, override }) => library.describe(await choose(host, id, override)),

    'model.add': async ({ source }) => {
      const choice = await choose(host, localSourceOf(source).id);
      if (choice.origin === 'file') await (await import('./install/install.ts')).checkOwnPath(host.home, choice);
      if (choice.origin !== 'builtin') save({ added: withAdded(choice.id) });
      return library.announce(choice);
    },

    'model.install': async ({ id, override, activate }) => {
      let choice = await choose(host, id, override);
      const isMissing = ['missing', 'installing'].includes((await library.describe(choice)).state);
      let outcome = choice.origin !== 'endpoint' && isMissing ? await library.installs.start(choice) : 'ready';
      const lacksMlx = library.installs.statusOf(choice.id).failure?.problem.code === 'MLX_SETUP_FAILED';
      const isAutomatic = settings().runtime === 'auto' && !override?.runtime;
      if (outcome === 'failed' && lacksMlx && isAutomatic && choice.origin !== 'endpoint') {
        choice = { ...choice, runtime: 'llama' };
        outcome = await library.installs.start(choice);
      }
      if (outcome === 'ready' && activate && !override?.baseUrl) {
        const isOwn = choice.origin === 'hub' || choice.origin === 'file';
        save({ active: choice.id, ...(isOwn && { added: withAdded(choice.id) }) });
        await library.announce(choice);
      }
      const failure = outcome === 'failed' ? library.installs.statusOf(choice.id).failure : undefined;
      return { outcome, model: await library.describe(choice), failure };
    },

    'model.cancel': async ({ id }) => {
      await library.installs.cancel(id);
      return {};
    },

    'model.remove': async ({ id: given }) => {
      const choice = await choose(host, given);
      const { id } = choice;
      const { active, added, endpoints } = settings();
      // The settings go first: if they cannot be saved, nothing has been deleted.
      save({
        active: active === id ? DEFAULT_MODEL_ID : active,
        added: added.filter((other) => other !== id),
        endpoints: endpoints.filter((other) => other.id !== id),
      });
      if (choice.origin === 'endpoint') {
        host.secrets.set(secretNameOf(id), undefined);
      } else {
        await library.installs.cancel(id);
        await library.runner.release(id);
        await rm(modelFolderOf(host.home, choice), { recursive: true, force: true });
      }
      if (choice.origin === 'builtin' && !choice.builtin.isRetired) await library.announce(choice);
      else host.emit({ type: 'model.removed', id });
      return {};
    },

    'model.unload': async () => {
      await Promise.all([library.runner.release(), library.embedder.unload()]);
      return {};
    },

    'model.saveEndpoint': async ({ id = `endpoint-${newId().slice(0, 8)}`, apiKey, activate, ...fields }) => {
      const { username, password } = new URL(fields.baseUrl);
      if (username || password)
        throw new KohanaError('INVALID_INPUT', {
          zh: '地址里不能带用户名或密码。请把密钥填在密钥一栏。',
          en: 'The address cannot hold a user name or password. Put the key in its own field.',
        });
      const before = savedEndpoint(id);
      const endpoint = { id, ...fields };
      const endpoints = before
        ? settings().endpoints.map((other) => (other === before ? endpoint : other))
        : [...settings().endpoints, endpoint];
      // A key never follows an endpoint to another server.
      if (apiKey !== undefined || (before && !isSameServer(before.baseUrl, fields.baseUrl)))
        host.secrets.set(secretNameOf(id), apiKey);
      save({ endpoints, ...(activate && { active: id }) });
      return library.announce(await choose(host, id));
    },

    'model.discover': async ({ baseUrl, id, apiKey }) => {
      const saved = savedEndpoint(id);
      const stored =
        saved && isSameServer(saved.baseUrl, baseUrl) ? host.secrets.get(secretNameOf(saved.id)) : undefined;
      const { discoverModels } = await import('./endpoint/model.ts');
      return { models: await discoverModels(host, baseUrl, apiKey || stored) };
    },

    'model.findServers': async () => {
      const { findServers } = await import('./endpoint/inspect.ts');
      return { servers: await findServers(ENDPOINT_PRESETS.filter(({ baseUrl }) => isLoopback(baseUrl))) };
    },

    'model.test': async ({ id, override }) => {
      const choice = await choose(host, id, override);
      const { name, runtime } = await library.describe(choice);
      const { probe } = await import('./probe.ts');
      const began = performance.now();
      const result = await library
        .open(choice, override?.dialect)
        .then((model) => probe(model, host.settings.current.generation, closing))
        .catch((error) => ({ ok: false, detail: problemOf(error).message }));
      return { ...result, name, runtime, seconds: (performance.now() - began) / 1000 };
    },
  };
}
