// Draws a Word file's pages, with its tracked changes.

import { renderAsync } from 'docx-preview';

export async function draw(file: ArrayBuffer, holder: HTMLElement): Promise<undefined> {
  // An embedded web page is never drawn, and pictures go in as data so that none outlives the view.
  const options = { inWrapper: false, renderAltChunks: false, renderChanges: true, useBase64URL: true };
  await renderAsync(file, holder, undefined, options);
  // A file may give no page size, and its lines would then never wrap.
  for (const page of holder.querySelectorAll('section'))
    if (!page.style.width) Object.assign(page.style, { width: '210mm', padding: '25mm' });
}
