// Adds and removes whole slides, and gives one a place for text.
import type { Parts } from '../../ooxml/parts.ts';
import { element, type XmlNode } from '../../ooxml/xml.ts';
import { isBody, isTitle, mainOf, paragraphsOf, type Slide, shapesIn, slidesIn, wordsOf } from '../content.ts';
import { cannot, paragraphLike } from './wording.ts';

const SLIDE_TYPE = 'application/vnd.openxmlformats-officedocument.presentationml.slide+xml';
const NAMESPACES = 'http://schemas.openxmlformats.org';

const highest = (nodes: XmlNode[], least: number) =>
  nodes.reduce((most, node) => Math.max(most, Number(node.attributes.id) || 0), least);

/** Sections list their slides a second time. */
const listingsOf = (parts: Parts, id?: string) =>
  parts
    .xml(mainOf(parts))
    ?.find('sldId')
    .filter((node) => node.attributes.id === id) ?? [];

export function removeSlide(parts: Parts, { listing, part, mark }: Slide): void {
  const main = mainOf(parts);
  const isLinked = slidesIn(parts).some((other) =>
    parts.relationships(other.part).some(({ target }) => target === part),
  );
  if (
    isLinked ||
    parts
      .xml(main)
      ?.find('sld')
      .some((shown) => shown.reference() === listing.reference())
  )
    throw cannot({ zh: `有链接或自定义放映指向 ${mark}`, en: `A link or a custom show leads to ${mark}` });
  for (const node of listingsOf(parts, listing.attributes.id)) node.remove();
  parts.remove(main, listing.reference());
}

/** After the slide with this id, or else first. */
export function placeSlide(parts: Parts, id: string, reference: string, after?: string): void {
  for (const node of listingsOf(parts, id)) node.remove();
  const first = parts.xml(mainOf(parts))?.find('sldId')[0];
  for (const neighbour of listingsOf(parts, after ?? first?.attributes.id)) {
    const listing = element(`<${neighbour.tag} id="${id}"${neighbour.reference() && ` r:id="${reference}"`}/>`);
    if (after) neighbour.addAfter([listing]);
    else neighbour.addBefore([listing]);
  }
}

/** It stands where `model` does, which may be a layout's placeholder. */
function shapeLike(model: XmlNode, id: number, texts: string[], isOfLayout = false): XmlNode {
  const paragraph = isOfLayout ? undefined : paragraphsOf(model).find(wordsOf);
  const own = (...path: string[]) => (isOfLayout ? undefined : model.child(...path));
  const { type, idx } = model.find('ph')[0]?.attributes ?? {};
  const role = `${type ? ` type="${type.replace(/\W/g, '')}"` : ''}${idx ? ` idx="${Number(idx)}"` : ''}`;
  const paragraphs = (texts.length > 0 ? texts : ['']).map((text) => paragraphLike(paragraph, text));
  return element(
    `<p:sp><p:nvSpPr><p:cNvPr id="${id}" name="Text ${id}"/><p:cNvSpPr/><p:nvPr><p:ph${role}/></p:nvPr></p:nvSpPr>` +
      `<p:spPr>${own('spPr', 'xfrm') ?? ''}</p:spPr>` +
      `<p:txBody>${own('txBody', 'bodyPr') ?? '<a:bodyPr/>'}${paragraphs.join('')}</p:txBody></p:sp>`,
  );
}

function placeholdersOf(parts: Parts, part: string) {
  const shapes = shapesIn(parts.xml(part));
  const [title, body] = [shapes.find(isTitle), shapes.find(isBody)];
  return title && body ? { part, title, body } : undefined;
}

/** Like the nearest slide that has a title and text, or else from a layout that has them. Returns its id. */
export function addSlide(parts: Parts, title: string, points: string[], after?: string): string {
  const slides = slidesIn(parts);
  const at = slides.findIndex(({ listing }) => listing.attributes.id === after);
  // The first slide is usually a cover.
  const nearest = [...slides.slice(1, at + 1).reverse(), ...slides.slice(Math.max(1, at + 1))].map(({ part }) => part);
  const layouts = parts.names(/slideLayouts\/[^/]+\.xml$/).sort();
  const [model] = [...nearest, ...layouts].flatMap((part) => placeholdersOf(parts, part) ?? []);
  const isOfLayout = layouts.includes(model?.part ?? '');
  const layout = isOfLayout ? model?.part : parts.target(model?.part ?? '', 'slideLayout');
  if (!model || !layout)
    throw cannot({ zh: '这份演示文稿没有带标题和正文的版式', en: 'The deck has no layout with a title and text' });
  let number = slides.length + 1;
  while (parts.has(`ppt/slides/slide${number}.xml`)) number++;
  const [part, main] = [`ppt/slides/slide${number}.xml`, mainOf(parts)];
  const shapes = [shapeLike(model.title, 2, [title], isOfLayout), shapeLike(model.body, 3, points, isOfLayout)];
  parts.add(
    part,
    SLIDE_TYPE,
    `<p:sld xmlns:a="${NAMESPACES}/drawingml/2006/main" xmlns:p="${NAMESPACES}/presentationml/2006/main"><p:cSld><p:spTree>` +
      `<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>${shapes.join('')}</p:spTree></p:cSld></p:sld>`,
  );
  parts.relate(part, 'slideLayout', layout);
  const id = String(highest(parts.xml(main)?.find('sldId') ?? [], 255) + 1);
  placeSlide(parts, id, parts.relate(main, 'slide', part), after);
  return id;
}

/** The first paragraph of a slide's text. A slide that has none gets its layout's place for it. */
export function startOfBody(parts: Parts, { part, mark }: Slide): XmlNode {
  const tree = parts.xml(part)?.child('cSld', 'spTree');
  const isText = (shape: XmlNode) => shape.name === 'sp' && !shape.find('ph')[0] && paragraphsOf(shape).some(wordsOf);
  let body = shapesIn(tree).find(isBody) ?? shapesIn(tree).find(isText);
  const model = shapesIn(parts.xml(parts.target(part, 'slideLayout'))).find(isBody);
  if (!body && model && tree) {
    body = shapeLike(model, highest(tree.find('cNvPr'), 1) + 1, [], true);
    tree.insert(tree.children.findLastIndex(({ name }) => name !== 'extLst') + 1, [body]);
  }
  const [first] = body ? paragraphsOf(body) : [];
  if (first) return first;
  throw cannot({ zh: `${mark} 没有放正文的位置`, en: `${mark} has no place for text` });
}
