// The limits on an archive, and the errors for one that is damaged, unsafe or encrypted.

import { KohanaError } from '@kohana/core';

export interface ArchiveLimits {
  /** Of the zip itself. */
  bytes: number;
  unpackedBytes: number;
  files: number;
}

const MB = 1024 ** 2;

/** A zip may be a little larger than its files, so that whatever can be packed can be unpacked. */
export const ARCHIVE_LIMITS: ArchiveLimits = { bytes: 4200 * MB, unpackedBytes: 4096 * MB, files: 100_000 };

export function damagedArchive(name: string, detail: string): KohanaError {
  return new KohanaError('DAMAGED_ARCHIVE', {
    zh: `${name} 已损坏，或者不是 zip 文件（${detail}）。请重新复制或下载一份。`,
    en: `${name} is damaged or is not a zip file (${detail}). Copy or download it again.`,
  });
}

export function unsafeArchive(name: string, entry: string, fault: 'escape' | 'link' | 'twice'): KohanaError {
  const { zh, en } = {
    escape: { zh: '指向压缩包之外', en: 'points outside the archive' },
    link: { zh: '是链接或特殊文件', en: 'is a link or a special file' },
    twice: { zh: '与另一个文件重名', en: 'has the same name as another file' },
  }[fault];
  return new KohanaError('UNSAFE_ARCHIVE', {
    zh: `没有打开 ${name}：其中的 ${entry} ${zh}。请去掉它后重新压缩。`,
    en: `${name} was refused: ${entry} ${en}. Zip it again without that entry.`,
  });
}

export function encryptedArchive(name: string): KohanaError {
  return new KohanaError('ENCRYPTED_ARCHIVE', {
    zh: `${name} 有密码。请先解压，再选择解压出的文件夹。`,
    en: `${name} has a password. Unpack it first, then choose the folder.`,
  });
}

export function checkLimits(name: string, found: Partial<ArchiveLimits>, limits: ArchiveLimits): void {
  const tooLarge = (zh: string, en: string) =>
    new KohanaError('TOO_LARGE', { zh: `${name} 太大了：${zh}。`, en: `${name} is too large: ${en}.` });
  if ((found.bytes ?? 0) > limits.bytes)
    throw tooLarge(`上限是 ${limits.bytes / MB} MB`, `the limit is ${limits.bytes / MB} MB`);
  if ((found.files ?? 0) > limits.files)
    throw tooLarge(`最多 ${limits.files} 个文件`, `the limit is ${limits.files} files`);
  if ((found.unpackedBytes ?? 0) > limits.unpackedBytes) {
    const most = limits.unpackedBytes / MB;
    throw tooLarge(`其中的文件合计不能超过 ${most} MB`, `its files may come to ${most} MB at most`);
  }
}
