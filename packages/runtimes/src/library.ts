// Knows every model and endpoint: describes each for the pages, and opens one for a turn.

import { existsSync } from 'node:fs';
import {
  type ChatModel,
  type Dialect,
  type Endpoint,
  type Host,
  type InstallFailure,
  KohanaError,
  type Localized,
  MAX_LOCAL_CONTEXT,
  type ModelEntry,
  problemOf,
  retiredNotice,
} from '@kohana/core';
import { BUILTINS, downloadSizes, LOW_PRECISION } from './catalog.ts';
import { type Choice, choose, type EndpointChoice } from './choice.ts';
import { LocalEmbedder } from './embedding/embedder.ts';
import type { ServerFacts } from './endpoint/inspect.ts';
import { endpointInfo, isCloud, isEnglishOnly, isRemote, serverKindOf } from './endpoint/traits.ts';
import { factsOf, type ModelFacts, stampOf } from './formats/facts.ts';
import { hubsFor } from './hubs/addresses.ts';
import { pathMissing } from './hubs/failures.ts';
import { bytesIn, folderOf, installedPath, modelFolderOf, searchBytesLacking } from './install/installed.ts';
import { Installs } from './install/installs.ts';
import { Runner } from './local/runner.ts';
import { isAppleSilicon } from './mlx/python.ts';
import type { LocalChoice } from './source.ts';

const MOST_OPEN_MODELS = 4;

const OLLAMA_WARNING = {
  zh: 'Ollama 默认只有 4K 窗口（可在 Ollama 里调大），还可能丢掉 MiniCPM 的调用标记。请先测试一次。',
  en: "Ollama defaults to a 4K window, which its own settings can raise, and may drop MiniCPM's call tags. Test it first.",
};

const NOT_ON_MLX = {
  zh: '这个模型用 llama.cpp 运行，因为安装时 MLX 不可用。想改用 MLX，请把运行方式设为 MLX，再下载一次。',
  en: 'This model runs on llama.cpp, since MLX was not available when it was installed. For MLX, set the runtime to it and download again.',
};

const factsKey = (id: string, { baseUrl, model, kind }: Endpoint) => JSON.stringify([id, baseUrl, model, kind]);

/** What the user set holds, but no window is larger than the server's. */
function withFacts(endpoint: Endpoint, { kind, window }: ServerFacts = {}): Endpoint {
  const smaller = window && Math.min(window, endpoint.window ?? window);
  return { ...endpoint, kind: kind ?? endpoint.kind, window: smaller ?? endpoint.window };
}

function notInstalled(choice: LocalChoice): KohanaError {
  if (choice.origin === 'file' && !existsSync(choice.path)) return pathMissing(choice.path);
  return new KohanaError('MODEL_MISSING', {
    zh: `模型 ${choice.name} 还没有准备好。请先在模型设置里安装它，或换一个模型。`,
    en: `The model ${choice.name} is not set up yet. Install it in the model settings, or pick another.`,
  });
}

/** What models there are, in what state, and each as a ChatModel. */
export class Library {
  readonly runner: Runner;
  readonly installs: Installs;
  readonly embedder: LocalEmbedder;
  /** What the user is to be told at the end of the running turn. */
  readonly notices: Localized[] = [];
  /** A model keeps its tokenizer, or what it has learned of its server, from turn to turn. The latest used is last. */
  private readonly opened = new Map<string, ChatModel>();

  private readonly serverFacts = new Map<string, ServerFacts>();

  constructor(
    private readonly host: Host,
    private readonly adapt: (model: ChatModel) => ChatModel,
  ) {
    const announce = (choice: Choice) => this.isListed(choice.id) && this.announce(choice);
    this.runner = new Runner(host, announce);
    this.embedder = new LocalEmbedder(host);
    this.installs = new Installs(host, announce);
  }

  async list(): Promise<ModelEntry[]> {
    // A name that was mistyped into the settings by hand is reported when it is used.
    const choices = await Promise.all(this.listedIds().map((id) => choose(this.host, id).catch(() => [])));
    const distinct = new Map(choices.flat().map((choice) => [choice.id, choice]));
    return Promise.all([...distinct.values()].map((choice) => this.describe(choice)));
  }

  async describe(choice: Choice): Promise<ModelEntry> {
    return choice.origin === 'endpoint' ? this.describeEndpoint(choice) : this.describeLocal(choice);
  }

  async announce(choice: Choice): Promise<ModelEntry> {
    const model = await this.describe(choice);
    this.host.emit({ type: 'model.changed', model });
    return model;
  }

  async open(choice: Choice, dialect?: Dialect): Promise<ChatModel> {
    if (choice.origin === 'endpoint') {
      const { EndpointModel } = await import('./endpoint/model.ts');
      const endpoint = await this.inspected(choice);
      const { key } = choice;
      const onRetired = (model: string, successor: string) => this.replaceRetired(choice, model, successor);
      return this.remember(
        JSON.stringify([endpoint, key()]),
        () => new EndpointModel(this.host, endpoint, key, onRetired),
      );
    }
    const path = installedPath(this.host.home, choice);
    if (!path) throw notInstalled(choice);
    const { LocalModel } = await import('./local/model.ts');
    const key = JSON.stringify([choice.id, stampOf(path), dialect]);
    const facts = await factsOf(this.host.home, path);
    return this.remember(key, () => new LocalModel(this.runner, { choice, path }, facts, dialect));
  }

  /** The endpoint with what its server says of itself filled in. The name counts too, since it decides the dialect. */
  private async inspected({ id, endpoint, key }: EndpointChoice): Promise<Endpoint> {
    if (isCloud(serverKindOf(endpoint))) {
      if (endpoint.model) return endpoint;
      const { discoverModels } = await import('./endpoint/model.ts');
      const [model = ''] = await discoverModels(this.host, endpoint.baseUrl, key()).catch(() => []);
      return { ...endpoint, model };
    }
    const { inspectServer } = await import('./endpoint/inspect.ts');
    const said = await inspectServer(endpoint, key());
    // A busy server may not answer in time, and Ollama tells a window only while the model is loaded.
    const before = this.serverFacts.get(factsKey(id, endpoint));
    const facts = {
      kind: said.kind ?? before?.kind,
      window: said.window ?? before?.window,
      models: said.models ?? before?.models,
    };
    this.serverFacts.set(factsKey(id, endpoint), facts);
    return { ...withFacts(endpoint, facts), model: endpoint.model || (facts.models?.[0] ?? '') };
  }

  private replaceRetired(choice: EndpointChoice, model: string, successor: string): void {
    this.notices.push(retiredNotice(model, successor));
    const { endpoints } = this.host.settings.current.model;
    if (!endpoints.some(({ id }) => id === choice.id)) return;
    const renamed = endpoints.map((one) => (one.id === choice.id ? { ...one, model: successor } : one));
    this.host.settings.update({ model: { endpoints: renamed } });
    void this.announce({ ...choice, endpoint: { ...choice.endpoint, model: successor } });
  }

  private listedIds(): string[] {
    const { added, endpoints, active } = this.host.settings.current.model;
    const builtins = BUILTINS.filter((one) => !one.isRetired || existsSync(modelFolderOf(this.host.home, one)));
    return [...builtins.map(({ id }) => id), ...added, ...endpoints.map(({ id }) => id), active];
  }

  private isListed(id: string): boolean {
    return this.listedIds().includes(id);
  }

  private remember(key: string, make: () => ChatModel): ChatModel {
    const model = this.opened.get(key) ?? this.adapt(make());
    this.opened.delete(key);
    this.opened.set(key, model);
    for (const older of [...this.opened.keys()].slice(0, -MOST_OPEN_MODELS)) this.opened.delete(older);
    return model;
  }

  private describeEndpoint({ id, endpoint, key }: EndpointChoice): ModelEntry {
    const { name, window, englishOnly } = endpointInfo(
      withFacts(endpoint, this.serverFacts.get(factsKey(id, endpoint))),
    );
    let hasKey = false;
    try {
      hasKey = Boolean(key());
    } catch {
      // A damaged file of secrets is reported when the key is needed.
    }
    return {
      id,
      name,
      origin: 'endpoint',
      runtime: 'endpoint',
      state: 'ready',
      warning: serverKindOf(endpoint) === 'ollama' && !endpoint.window ? OLLAMA_WARNING : undefined,
      englishOnly,
      remote: isRemote(endpoint),
      window,
      endpoint: { ...endpoint, hasKey },
    };
  }

  private async describeLocal(choice: LocalChoice): Promise<ModelEntry> {
    const { id, name, origin, runtime } = choice;
    const builtin = choice.origin === 'builtin' ? choice.builtin : undefined;
    let facts: ModelFacts | undefined;
    let unreadable: InstallFailure | undefined;
    try {
      const path = installedPath(this.host.home, choice);
      if (path) facts = await factsOf(this.host.home, path);
      else if (choice.origin === 'file' && !existsSync(choice.path)) throw pathMissing(choice.path);
    } catch (error) {
      unreadable = { problem: problemOf(error) };
    }
    const { isRunning, progress, failure = unreadable } = this.installs.statusOf(id);
    const sizes = facts ?? builtin;
    const settings = this.host.settings.current.model;
    const fellBack = builtin && runtime === 'llama' && settings.runtime === 'auto' && isAppleSilicon();
    const isLowPrecision = facts?.isLowPrecision ?? /MiniCPM5-\w+-MLX$|[-_.](4-?bit|q[234]_)/i.test(id);
    return {
      id,
      name,
      origin,
      runtime,
      state: isRunning ? 'installing' : facts ? (this.runner.stateOf(id) ?? 'ready') : 'missing',
      about: builtin?.about,
      warning: builtin?.caveat ?? (isLowPrecision ? LOW_PRECISION : fellBack ? NOT_ON_MLX : undefined),
      englishOnly: isEnglishOnly(`${name} ${facts?.name}`),
      remote: false,
      window: sizes && Math.min(sizes.window ?? MAX_LOCAL_CONTEXT, MAX_LOCAL_CONTEXT),
      weightBytes: sizes?.weightBytes,
      kvBytesPerToken: sizes?.kvBytesPerToken,
      ...(!facts && {
        ...(builtin && downloadSizes(builtin, runtime, hubsFor(settings), searchBytesLacking(this.host.home))),
        partialBytes: bytesIn(folderOf(this.host.home, choice)),
        progress,
        failure,
      }),
    };
  }
}
