// Reads a pptx slide by slide.
import type { DocumentText } from '@kohana/core';
import type { DocumentFile } from '../document-file.ts';
import { Parts } from '../ooxml/parts.ts';
import { slidesIn, textOf } from './content.ts';

export async function read(file: DocumentFile): Promise<DocumentText> {
  const texts = slidesIn(new Parts(file)).map(({ mark, groups }) => `${mark}\n${groups.map(textOf).join('\n\n')}`);
  return { format: 'pptx', text: texts.join('\n\n') };
}
