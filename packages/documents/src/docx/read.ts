// Reads a docx as Word shows it, as Markdown.
import type { DocumentText } from '@kohana/core';
import type { DocumentFile } from '../document-file.ts';
import { Parts } from '../ooxml/parts.ts';
import { markdownOf, WordContent } from './content.ts';

export async function read(file: DocumentFile): Promise<DocumentText> {
  const content = new WordContent(new Parts(file));
  const [text, body] = [content.text(), markdownOf(content.body)];
  return { format: 'docx', text, ...(body !== text && { body }) };
}
