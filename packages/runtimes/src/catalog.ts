// The built-in models: where each is fetched from, its sizes, and which is offered when the default cannot be had.

import {
  DEFAULT_MODEL_ID,
  type DownloadSource,
  type Localized,
  type LocalRuntime,
  type ModelOffer,
} from '@kohana/core';

/** Where a model's files for one runtime are fetched from. */
export interface Build {
  repo: string;
  revision?: string;
  /** One GGUF file of the repository. */
  file?: string;
  /** A full-precision checkpoint that MLX is to run at 8 bits. */
  quantize?: boolean;
  /** Where it is not the model's usual `downloadBytes`. */
  downloadBytes?: number;
}

export interface Builtin {
  id: string;
  name: string;
  about: Localized;
  caveat?: Localized;
  /** No longer offered: it is listed only for those who have it. */
  isRetired?: boolean;
  /** Other names that mean this model. */
  aliases: string[];
  window: number;
  weightBytes: number;
  downloadBytes: number;
  kvBytesPerToken: number;
  builds: Record<LocalRuntime, Build>;
  modelScopeBuilds?: Record<LocalRuntime, Build>;
}

const MINICPM_GGUF = 'MiniCPM5-2B-Q8_0.gguf';
const GRANITE_REPO = 'ibm-granite/granite-3.3-2b-instruct';
const SMOL_REPO = 'HuggingFaceTB/SmolLM2-1.7B-Instruct';

const MINICPM: Builtin = {
  id: DEFAULT_MODEL_ID,
  name: 'MiniCPM5-2B',
  about: {
    zh: '推荐。懂中文和英文，完全在这台电脑上运行。',
    en: 'Recommended. It knows Chinese and English, and runs wholly on this computer.',
  },
  aliases: ['openbmb/MiniCPM5-2B', 'openbmb/MiniCPM5-2B-GGUF', 'mlx-community/MiniCPM5-2B-8bit'],
  window: 131_072,
  weightBytes: 2_679_710_688,
  downloadBytes: 2_679_710_688,
  kvBytesPerToken: 43_008,
  builds: {
    llama: {
      repo: 'openbmb/MiniCPM5-2B-GGUF',
      revision: '2079a22f3beaa4e306449978533478fe0522f4b3',
      file: MINICPM_GGUF,
    },
    mlx: { repo: 'mlx-community/MiniCPM5-2B-8bit', revision: '2d20e8e672ce892d50f7265bfd3fc9b59b718f2a' },
  },
  modelScopeBuilds: {
    llama: { repo: 'OpenBMB/MiniCPM5-2B-GGUF', file: MINICPM_GGUF },
    mlx: { repo: 'OpenBMB/MiniCPM5-2B', quantize: true, downloadBytes: 5_030_000_000 },
  },
};

const GRANITE_CAVEAT = {
  zh: 'Granite 懂中文和英文，但下载更大，占用的内存也比 MiniCPM5 多。',
  en: 'Granite knows Chinese and English, but is a larger download than MiniCPM5, and takes more memory.',
};

const GRANITE: Builtin = {
  id: GRANITE_REPO,
  name: 'granite-3.3-2b-instruct',
  about: {
    zh: '下载不到 MiniCPM5 时的替补。懂中文和英文。',
    en: 'A stand-in for when MiniCPM5 cannot be had. It knows Chinese and English.',
  },
  aliases: ['granite-3.3-2b', 'granite-3.3-2b-instruct'],
  window: 131_072,
  weightBytes: 2_694_000_000,
  downloadBytes: 5_071_000_000,
  kvBytesPerToken: 81_920,
  builds: { llama: { repo: GRANITE_REPO }, mlx: { repo: GRANITE_REPO, quantize: true } },
};

const SMOL: Builtin = {
  id: 'smollm2-1.7b',
  name: 'SmolLM2-1.7B',
  about: { zh: '一个小的英文模型。', en: 'A small English model.' },
  caveat: {
    zh: 'SmolLM2 比 MiniCPM5 弱不少，而且只懂英文。',
    en: 'SmolLM2 is much weaker than MiniCPM5, and English only.',
  },
  isRetired: true,
  aliases: [SMOL_REPO],
  window: 8192,
  weightBytes: 1_820_000_000,
  downloadBytes: 3_424_887_967,
  kvBytesPerToken: 196_608,
  builds: { llama: { repo: SMOL_REPO }, mlx: { repo: SMOL_REPO, quantize: true } },
};

const SEARCH_REPO = 'ibm-granite/granite-embedding-107m-multilingual';

/** The model behind search by meaning. It comes with each built-in model, and runs on llama.cpp everywhere. */
export const SEARCH_MODEL = {
  id: SEARCH_REPO,
  name: 'granite-embedding-107m-multilingual',
  origin: 'hub',
  build: { repo: SEARCH_REPO },
  runtime: 'llama',
  downloadBytes: 223_083_011,
} as const;

export const BUILTINS = [MINICPM, GRANITE, SMOL];

export function buildAt(hub: DownloadSource, { builds, modelScopeBuilds }: Builtin, runtime: LocalRuntime): Build {
  return ((hub === 'modelscope' && modelScopeBuilds) || builds)[runtime];
}

/** Until a hub has answered, a model whose builds differ has a least and a most. `extra` is what comes with it. */
export function downloadSizes(builtin: Builtin, runtime: LocalRuntime, hubs: DownloadSource[], extra: number) {
  const sizes = hubs.map((hub) => buildAt(hub, builtin, runtime).downloadBytes ?? builtin.downloadBytes);
  const [least, most] = [Math.min(...sizes) + extra, Math.max(...sizes) + extra];
  return { downloadBytes: least, mostDownloadBytes: most > least ? most : undefined };
}

export const STAND_IN: ModelOffer = {
  id: GRANITE.id,
  name: GRANITE.name,
  downloadBytes: GRANITE.downloadBytes,
  caveat: GRANITE_CAVEAT,
};

export const LOW_PRECISION: Localized = {
  zh: '这是低精度（4 位左右）的版本：小模型在这个精度下常常不听指令、陷入重复。建议改用 8 位版本。',
  en: 'This is a low-precision build (about 4 bits), at which a small model often ignores instructions and loops. An 8-bit build is advised.',
};
