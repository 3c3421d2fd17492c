// Installs one model: asks the hubs, downloads, converts for the runtime, and writes the receipt.

import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import { errorCodeOf, type Home, type Host, type LocalRuntime } from '@kohana/core';
import { type Build, buildAt, SEARCH_MODEL } from '../catalog.ts';
import { convertEncoder, convertToGguf } from '../convert/convert.ts';
import { llamaMetadata } from '../convert/llama-layout.ts';
import { isWeightFile, readConfig, weightFilesIn } from '../formats/checkpoint.ts';
import { factsOf, isGguf, stampOf } from '../formats/facts.ts';
import { type Hub, hubsFor } from '../hubs/addresses.ts';
import { bytesHeld, download } from '../hubs/download.ts';
import { checkDisk, hubRefusal, noModelIn, pathMissing } from '../hubs/failures.ts';
import { firstToAnswer, listFiles, type RemoteFile } from '../hubs/listing.ts';
import { preparePython, quantizeForMlx } from '../mlx/environment.ts';
import { readyPython } from '../mlx/python.ts';
import type { LocalChoice } from '../source.ts';
import { bestGguf, bytesIn, folderOf, installedPath, ownGguf, receiptOf } from './installed.ts';
import type { Meter } from './meter.ts';

const CONVERTED = 'model.q8_0.gguf';
const QUANTIZED = '8bit';
/** 8.5 bits for each 16. */
const EIGHT_BIT_SHARE = 0.54;
const PYTHON_BYTES = 700_000_000;
/** Never a checkpoint's Python files: no code from a hub is run. */
const SMALL_FILES =
  /^((generation_|tokenizer_)?config\.json|tokenizer\.(json|model)|(special_tokens_map|added_tokens)\.json|chat_template\.jinja|model\.safetensors\.index\.json)$/;

const sum = (sizes: number[]) => sizes.reduce((a, b) => a + b, 0);

/** Refuses a user's path that this runtime could never load. */
export async function checkOwnPath(home: Home, { path, runtime }: { path: string; runtime: LocalRuntime }) {
  if (!existsSync(path)) throw pathMissing(path);
  const gguf = runtime === 'llama' && ownGguf(path);
  if (!gguf && (isGguf(path) || weightFilesIn(path).length === 0)) throw noModelIn(path, runtime);
  await factsOf(home, gguf || path);
  if (!gguf && runtime === 'llama') llamaMetadata(path, readConfig(path), '');
}

class Installation {
  private readonly folder: string;

  constructor(
    private readonly host: Host,
    private readonly choice: LocalChoice,
    private readonly signal: AbortSignal,
    private readonly meter: Meter,
  ) {
    this.folder = folderOf(host.home, choice);
  }

  private get isSearchModel(): boolean {
    return this.choice === SEARCH_MODEL;
  }

  async run(): Promise<void> {
    const { choice, host } = this;
    this.meter('preparing');
    if (choice.origin === 'file') {
      await checkOwnPath(host.home, choice);
      if (choice.runtime === 'mlx') await this.python();
      else await this.convert(choice.path, stampOf(choice.path));
      return;
    }
    // The model may be here already, and only its Python environment gone.
    if (choice.runtime === 'mlx' && receiptOf(host.home, choice).read().path) await this.python();
    if (installedPath(host.home, choice)) return;
    await this.fromAnyHub((hub) =>
      choice.origin === 'hub' ? choice.build : buildAt(hub, choice.builtin, choice.runtime),
    );
  }

  /** All hubs are asked at once, and the first to answer is used. If it fails, the next goes on from what is here. */
  private async fromAnyHub(buildOf: (hub: Hub) => Build): Promise<void> {
    const settings = this.host.settings.current.model;
    const ended = new AbortController();
    const signal = AbortSignal.any([this.signal, ended.signal]);
    const listings = new Map(
      hubsFor(settings).map((hub) => {
        const build = buildOf(hub);
        return [hub, listFiles(hub, settings, build, signal).then((files) => ({ hub, build, files }))];
      }),
    );
    let firstFailure: unknown;
    try {
      while (listings.size > 0) {
        const { hub, build, files } = await this.bestOf([...listings.values()]);
        listings.delete(hub);
        try {
          return await this.fetchBuild(build, files);
        } catch (error) {
          if (!/^DOWNLOAD_/.test(errorCodeOf(error) ?? '')) throw error;
          firstFailure ??= error;
        }
      }
    } catch (error) {
      if (!/^DOWNLOAD_/.test(errorCodeOf(error) ?? '')) throw error;
      firstFailure ??= error;
    } finally {
      ended.abort();
    }
    throw firstFailure;
  }

  /** The first to answer, unless much of another hub's build is here already. */
  private async bestOf<Listing extends { files: RemoteFile[] }>(listings: Promise<Listing>[]): Promise<Listing> {
    const held = ({ files }: Listing) => sum(files.map((file) => bytesHeld(file, this.folder)));
    const first = await firstToAnswer(listings);
    if (held(first) * 2 >= bytesIn(this.folder)) return first;
    const answered = (await Promise.allSettled(listings)).flatMap((one) =>
      one.status === 'fulfilled' ? [one.value] : [],
    );
    return answered.reduce((best, one) => (held(one) > held(best) ? one : best), first);
  }

  private async fetchBuild(build: Build, files: RemoteFile[]): Promise<void> {
    mkdirSync(this.folder, { recursive: true });
    const gguf =
      this.choice.runtime === 'llama' &&
      !this.isSearchModel &&
      (build.file ? posix.basename(build.file) : bestGguf(files.map(({ name }) => name)));
    await (gguf ? this.fetchGguf(build, files, gguf) : this.fetchCheckpoint(build, files));
  }

  private async fetchGguf(build: Build, files: RemoteFile[], name: string): Promise<void> {
    const whole = (part: string) => part.replace(/-\d{5}(-of-\d{5}\.gguf)$/, '$1');
    const parts = files.filter((file) => whole(file.name) === whole(name)).sort((a, b) => a.name.localeCompare(b.name));
    if (!parts[0]) throw hubRefusal(files[0]?.url.host ?? 'The hub', `${build.repo}/${name}`, 404);
    checkDisk(this.folder, this.bytesLacking(parts));
    await this.fetch(parts, parts);
    await this.finish(parts[0].name);
  }

  private async fetchCheckpoint(build: Build, files: RemoteFile[]): Promise<void> {
    const { runtime } = this.choice;
    const small = files.filter(({ name }) => SMALL_FILES.test(name));
    const weights = files.filter(({ name }) => isWeightFile(name));
    if (weights.length === 0 || !small.some(({ name }) => name === 'config.json')) throw noModelIn(build.repo, runtime);
    const all = [...small, ...weights];
    await this.fetch(small, all);
    // What another hub's build left would be taken for a part of this one.
    for (const name of readdirSync(this.folder)) {
      const whole = name.replace(/\.\w+\.part$/, '');
      const isStale = (isWeightFile(whole) || SMALL_FILES.test(whole)) && !all.some((file) => file.name === whole);
      if (isStale) rmSync(join(this.folder, name));
    }
    const config = readConfig(this.folder);
    if (runtime === 'llama' && !this.isSearchModel) llamaMetadata(this.folder, config, '');
    const converts = runtime === 'llama' || build.quantize;
    const made = converts
      ? sum(weights.map(({ size }) => size)) * EIGHT_BIT_SHARE * (16 / (config.quantization?.bits ?? 16))
      : 0;
    const needsPython = runtime === 'mlx' && !readyPython(this.host.home);
    checkDisk(this.folder, this.bytesLacking(weights) + made + (needsPython ? PYTHON_BYTES : 0));
    const python = runtime === 'mlx' && (await this.python());
    await this.fetch(weights, all);
    if (!converts) return this.finish('.');
    await (python ? this.quantize(python) : this.convert(this.folder));
    for (const { name } of all) rmSync(join(this.folder, name));
  }

  private bytesLacking(files: RemoteFile[]): number {
    return sum(files.map((file) => file.size - bytesHeld(file, this.folder)));
  }

  /** Progress is counted over `all`, of which `files` are a run. */
  private async fetch(files: RemoteFile[], all: RemoteFile[]): Promise<void> {
    const sizes = all.map(({ size }) => size);
    const total = sum(sizes);
    for (const file of files) {
      const before = sum(sizes.slice(0, all.indexOf(file)));
      await download(file, this.folder, this.signal, (phase, bytes) => this.meter(phase, before + bytes, total));
    }
  }

  private python(): Promise<string> {
    if (!readyPython(this.host.home)) this.meter('runtime');
    return preparePython(this.host.home, this.signal);
  }

  private async convert(checkpoint: string, madeFrom?: string): Promise<void> {
    const onProgress = (done: number, total: number) => {
      if (done === 0) checkDisk(this.folder, total);
      this.meter('converting', done, total);
    };
    const target = join(this.folder, CONVERTED);
    const convert = this.isSearchModel ? convertEncoder : convertToGguf;
    await convert({ folder: checkpoint, target, name: this.choice.name, signal: this.signal, onProgress });
    await this.finish(CONVERTED, madeFrom);
  }

  private async quantize(python: string): Promise<void> {
    this.meter('converting');
    rmSync(join(this.folder, QUANTIZED), { recursive: true, force: true });
    await quantizeForMlx(python, this.folder, join(this.folder, QUANTIZED), this.signal);
    await this.finish(QUANTIZED);
  }

  private async finish(path: string, madeFrom?: string): Promise<void> {
    if (!this.isSearchModel) await factsOf(this.host.home, join(this.folder, path));
    receiptOf(this.host.home, this.choice).update((receipt) => ({ ...receipt, path, madeFrom }));
  }
}

/** Brings a model into the form that its runtime loads, going on from whatever an earlier try left. */
export function install(host: Host, choice: LocalChoice, signal: AbortSignal, meter: Meter): Promise<void> {
  return new Installation(host, choice, signal, meter).run();
}
