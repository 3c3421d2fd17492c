// The errors of downloading and installing a model, and the check for free disk space.

import { statfsSync } from 'node:fs';
import { KohanaError } from '@kohana/core';
import { networkCause } from '../endpoint/failures.ts';

/** Chats must still be saved after a model has been. */
const SPARE_BYTES = 200_000_000;

const OTHER_WAYS = {
  zh: '也可以在设置里换一个下载来源（自动、Hugging Face、镜像、ModelScope），或选用已经下载好的文件。',
  en: 'You can also pick another source in the settings (automatic, Hugging Face, a mirror, ModelScope), or a file that you already have.',
};

const gigabytes = (bytes: number) => `${(bytes / 1e9).toFixed(1)} GB`;

export function checkDisk(folder: string, bytes: number): void {
  const { bavail, bsize } = statfsSync(folder);
  if (bavail * bsize >= bytes + SPARE_BYTES) return;
  const [needed, free] = [gigabytes(bytes + SPARE_BYTES), gigabytes(bavail * bsize)];
  throw new KohanaError('DISK_FULL', {
    zh: `磁盘空间不够：这个模型还需要 ${needed}，而 ${folder} 所在的磁盘只剩 ${free}。请腾出空间后再试。`,
    en: `There is too little disk space: this model needs ${needed} more, and the disk of ${folder} has ${free} free. Free some space and try again.`,
  });
}

export function hubUnreachable(host: string, error: unknown): KohanaError {
  const cause = networkCause(error);
  return new KohanaError('DOWNLOAD_FAILED', {
    zh: `从 ${host} 下载失败（${cause}）。请检查网络和代理后重试，已下载的部分会接着用。${OTHER_WAYS.zh}`,
    en: `The download from ${host} failed (${cause}). Check the network and proxy and try again; it goes on from where it stopped. ${OTHER_WAYS.en}`,
  });
}

export function hubRefusal(host: string, repo: string, status: number): KohanaError {
  if (status === 404)
    return new KohanaError('DOWNLOAD_NOT_FOUND', {
      zh: `${host} 上找不到 ${repo}（404）。请检查名字的拼写。${OTHER_WAYS.zh}`,
      en: `${host} has no ${repo} (404). Check how the name is spelled. ${OTHER_WAYS.en}`,
    });
  if (status >= 500 || status === 429 || status === 408) return hubUnreachable(host, `HTTP ${status}`);
  return new KohanaError('DOWNLOAD_REFUSED', {
    zh: `${host} 拒绝提供 ${repo}（${status}）：可能是当前网络不放行、名字有误，或这个模型需要授权（HF_TOKEN）。${OTHER_WAYS.zh}`,
    en: `${host} refused to serve ${repo} (${status}): this network may block it, the name may be wrong, or the model may need a token (HF_TOKEN). ${OTHER_WAYS.en}`,
  });
}

export function wrongChecksum(name: string): KohanaError {
  return new KohanaError('DOWNLOAD_DAMAGED', {
    zh: `下载到的 ${name} 已损坏（校验值不符），已经删除。请重试。${OTHER_WAYS.zh}`,
    en: `${name} arrived damaged (its checksum is wrong) and was deleted. Please try again. ${OTHER_WAYS.en}`,
  });
}

export function noModelIn(place: string, runtime: 'mlx' | 'llama'): KohanaError {
  if (runtime === 'mlx')
    return new KohanaError('MODEL_UNSUPPORTED', {
      zh: `MLX 需要 config.json 和 safetensors 权重，而 ${place} 里没有。如果它是 GGUF，请把运行方式改为 llama.cpp。`,
      en: `MLX needs config.json and safetensors weights, and ${place} has none. If it is a GGUF, set the runtime to llama.cpp.`,
    });
  return new KohanaError('MODEL_UNSUPPORTED', {
    zh: `${place} 里没有可用的模型：需要一个 GGUF 文件，或者 config.json 加 safetensors 权重。`,
    en: `${place} holds no model that Kohana can use: it needs a GGUF file, or config.json with safetensors weights.`,
  });
}

export function pathMissing(path: string): KohanaError {
  return new KohanaError('MODEL_MISSING', {
    zh: `找不到模型 ${path}。它可能被移走了，或所在的磁盘没有接上。请重新选择。`,
    en: `The model ${path} is not there. It may have been moved, or its disk is not connected. Please pick it again.`,
  });
}
