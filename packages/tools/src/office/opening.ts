// Opens a Word file or a deck that is to be changed in place.
import { KohanaError } from '@kohana/core';
import { loadFile, readBytes, refuseIfInUse } from '@kohana/documents';
import type { Existing } from '../files/existing.ts';

const PROGRAMS = { docx: 'Word', pptx: 'PowerPoint' };

/** It refuses a file that is only named so, and one that a program holds open. */
export async function openForChange({ path, shown }: Existing, type: keyof typeof PROGRAMS) {
  const file = await loadFile(path);
  const { format, text, body = text } = await readBytes(file);
  if (format !== type)
    throw new KohanaError('NOT_TEXT', {
      zh: `${shown} 其实不是 ${type} 格式，没有改动。请先用 ${PROGRAMS[type]} 或 WPS 另存为 .${type}。`,
      en: `${shown} is not really a ${type}, and was not changed. It has to be saved as .${type} in ${PROGRAMS[type]} or WPS first.`,
    });
  await refuseIfInUse(path);
  return { file, text, body };
}
