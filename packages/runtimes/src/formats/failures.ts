// The error for a model file that cannot be read.

import { KohanaError, type Localized } from '@kohana/core';

export function damagedModel(path: string, reason: Localized): KohanaError {
  return new KohanaError('MODEL_DAMAGED', {
    zh: `模型文件 ${path} 无法使用：${reason.zh}。请删除这个模型后重新下载，或另选一个文件。`,
    en: `The model file ${path} cannot be used: ${reason.en}. Remove the model and download it again, or pick another file.`,
  });
}

export const CUT_SHORT: Localized = { zh: '文件不完整', en: 'it is cut short' };
