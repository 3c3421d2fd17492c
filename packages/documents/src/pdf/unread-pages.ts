// What becomes of a PDF's pages that have no text of their own.
import type { DocumentText } from '@kohana/core';
import type { DocumentFile } from '../formats.ts';
import { scanned } from '../refusals.ts';

/** A page's mark, a stamp, and the line that says why the page was not read. */
const CHARACTERS_OF_AN_UNREAD_PAGE = 160;

/** With nothing read at all, a model would be asked about a document that it cannot see. */
export function refuseIfUnread({ name }: DocumentFile, document: DocumentText): DocumentText {
  const { text, unreadPages = [] } = document;
  const isAll = unreadPages.length === text.match(/^\[Page \d+\]$/gm)?.length;
  if (isAll && text.length < unreadPages.length * CHARACTERS_OF_AN_UNREAD_PAGE) throw scanned(name);
  return document;
}
