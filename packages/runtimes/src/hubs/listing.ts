// Lists a repository's files, with sizes and checksums, on Hugging Face or ModelScope.

import { posix } from 'node:path';
import { errorCodeOf, KohanaError, type ModelSettings, parseJson, request } from '@kohana/core';
import { z } from 'zod';
import type { Build } from '../catalog.ts';
import { Watchdog } from '../watchdog.ts';
import { addressOfHub, type Hub } from './addresses.ts';
import { hubRefusal, hubUnreachable } from './failures.ts';

const LISTING_PATIENCE = 30;

export interface RemoteFile {
  repo: string;
  /** Without any folder. */
  name: string;
  size: number;
  url: URL;
  headers: Record<string, string>;
  /** A hub gives a large file's SHA-256, and a small one's id in git. */
  checksum: { kind: 'sha256' | 'git'; hex: string } | undefined;
}

const hex = (length: number) =>
  z
    .string()
    .regex(new RegExp(`^[0-9a-f]{${length}}$`))
    .optional()
    .catch(undefined);

const HuggingFaceListing = z.array(
  z.object({
    type: z.string(),
    path: z.string(),
    size: z.number().default(0),
    oid: hex(40),
    lfs: z.object({ oid: hex(64) }).nullish(),
  }),
);
const ModelScopeListing = z.object({
  Data: z.object({
    Files: z.array(z.object({ Type: z.string(), Path: z.string(), Size: z.number().default(0), Sha256: hex(64) })),
  }),
});

type Asker = Pick<RemoteFile, 'repo' | 'headers'>;

export async function getText(url: URL, { repo, headers }: Asker, signal: AbortSignal): Promise<string> {
  const watchdog = new Watchdog(signal, () => hubUnreachable(url.host, 'ETIMEDOUT'));
  watchdog.expectWithin(LISTING_PATIENCE);
  try {
    const response = await request(url, { headers, signal: watchdog.signal });
    if (!response.ok) throw hubRefusal(url.host, repo, response.status);
    return await response.text();
  } catch (error) {
    throw watchdog.signal.reason ?? (error instanceof KohanaError ? error : hubUnreachable(url.host, error));
  } finally {
    watchdog.dispose();
  }
}

async function getJson<Schema extends z.ZodType>(url: URL, schema: Schema, asker: Asker, signal: AbortSignal) {
  const listing = schema.safeParse(parseJson(await getText(url, asker, signal)));
  // A hotel's sign-in page answers 200 too.
  if (!listing.success) throw hubUnreachable(url.host, 'not a list of files');
  return listing.data;
}

/** Where all fail, a server's own answer says more than silence does. */
export function firstToAnswer<Answer>(answers: Promise<Answer>[]): Promise<Answer> {
  return Promise.any(answers).catch(({ errors }: AggregateError) => {
    throw errors.find((error) => errorCodeOf(error) !== 'DOWNLOAD_FAILED') ?? errors[0];
  });
}

const addressAt = (base: string, path: string) => new URL(`${base.replace(/\/+$/, '')}/${path}`);
const encodePath = (path: string) => path.split('/').map(encodeURIComponent).join('/');
const folderOfFile = ({ file = '' }: Build) => posix.dirname(file).replace(/^\.$/, '');

async function listHuggingFace(
  base: string,
  headers: Record<string, string>,
  build: Build,
  signal: AbortSignal,
): Promise<RemoteFile[]> {
  const { repo, revision = 'main' } = build;
  const url = addressAt(base, posix.join('api/models', repo, 'tree', revision, folderOfFile(build)));
  try {
    const entries = await getJson(url, HuggingFaceListing, { repo, headers }, signal);
    return entries
      .filter(({ type }) => type === 'file')
      .map(({ path, size, oid, lfs }) => {
        const sum = lfs ? lfs.oid : oid;
        const address = addressAt(base, `${repo}/resolve/${revision}/${encodePath(path)}`);
        return {
          repo,
          name: posix.basename(path),
          size,
          url: address,
          headers,
          checksum: sum ? { kind: lfs ? 'sha256' : 'git', hex: sum } : undefined,
        };
      });
  } catch (error) {
    // A mirror may keep the main branch only.
    if (!build.revision || !(error instanceof KohanaError) || error.code !== 'DOWNLOAD_NOT_FOUND') throw error;
    return listHuggingFace(base, headers, { ...build, revision: undefined }, signal);
  }
}

async function listModelScope(base: string, build: Build, signal: AbortSignal): Promise<RemoteFile[]> {
  const { repo } = build;
  const url = addressAt(base, `api/v1/models/${repo}/repo/files?Revision=master&Recursive=true`);
  const { Data } = await getJson(url, ModelScopeListing, { repo, headers: {} }, signal);
  return Data.Files.filter(
    ({ Type, Path }) => Type === 'blob' && folderOfFile({ repo, file: Path }) === folderOfFile(build),
  ).map(({ Path, Size, Sha256 }) => ({
    repo,
    name: posix.basename(Path),
    size: Size,
    url: addressAt(base, `api/v1/models/${repo}/repo?Revision=master&FilePath=${encodeURIComponent(Path)}`),
    headers: {},
    checksum: Sha256 ? { kind: 'sha256', hex: Sha256 } : undefined,
  }));
}

/** The files beside a build's own. */
export async function listFiles(
  source: Hub,
  settings: ModelSettings,
  build: Build,
  signal: AbortSignal,
): Promise<RemoteFile[]> {
  const { HF_TOKEN } = process.env;
  // A mirror from the settings is someone else's server, and does not get the user's token.
  const headers: Record<string, string> =
    HF_TOKEN && source === 'huggingface' ? { authorization: `Bearer ${HF_TOKEN}` } : {};
  const base = addressOfHub(source, settings);
  if (!/^https?:\/\//.test(base) || !URL.canParse(base)) throw hubUnreachable(base, 'not an http(s) address');
  const files = await (source === 'modelscope'
    ? listModelScope(base, build, signal)
    : listHuggingFace(base, headers, build, signal));
  return files.filter(({ name }) => /^\w[\w.+-]*$/.test(name));
}
