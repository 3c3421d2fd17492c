// Draws a deck's slides, one under the other.

import { buildPresentation, parseZip, RECOMMENDED_ZIP_LIMITS, renderSlide } from '@aiden0z/pptx-renderer/browser';

/** A linked picture would be fetched as soon as it was drawn, before it is inside the frame. */
function withoutOutsideLinks(relationships: string): string {
  const list = new DOMParser().parseFromString(relationships, 'application/xml');
  for (const link of list.querySelectorAll('[TargetMode]'))
    if (/external/i.test(link.getAttribute('TargetMode') ?? '')) link.remove();
  return new XMLSerializer().serializeToString(list);
}

export async function draw(file: ArrayBuffer, holder: HTMLElement): Promise<() => void> {
  const parts = await parseZip(file, RECOMMENDED_ZIP_LIMITS);
  for (const lists of [parts.slideRels, parts.slideLayoutRels, parts.slideMasterRels, parts.chartRels])
    for (const [name, xml] of lists ?? []) lists?.set(name, withoutOutsideLinks(xml));
  const deck = buildPresentation(parts);
  const drawn: { dispose(): void }[] = [];
  for (const slide of deck.slides) {
    const handle = renderSlide(deck, slide, { pdfjs: false });
    holder.append(handle.element);
    drawn.push(handle);
    // The window stays responsive between slides.
    await new Promise((next) => setTimeout(next));
  }
  return () => {
    for (const handle of drawn) handle.dispose();
  };
}
