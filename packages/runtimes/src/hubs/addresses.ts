/* Which hubs a download may come from, and their addresses. */
import type { DownloadSource, ModelSettings } from '@kohana/core';

export type Hub = Exclude<DownloadSource, 'auto'>;

/** Someone who has set one hub's address in the environment has chosen that hub. */
export function hubsFor({ source }: ModelSettings): Hub[] {
  if (source !== 'auto') return [source];
  const { HF_ENDPOINT, MODELSCOPE_ENDPOINT } = process.env;
  if (!HF_ENDPOINT === !MODELSCOPE_ENDPOINT) return ['huggingface', 'modelscope'];
  return [HF_ENDPOINT ? 'huggingface' : 'modelscope'];
}

export function addressOfHub(hub: Hub, { mirror }: ModelSettings): string {
  const { HF_ENDPOINT, MODELSCOPE_ENDPOINT } = process.env;
  return {
    modelscope: MODELSCOPE_ENDPOINT || 'https://modelscope.cn',
    huggingface: HF_ENDPOINT || 'https://huggingface.co',
    mirror,
  }[hub];
}
