// The styles and lists that new text needs, added to a document only where it lacks them.
import type { Parts } from '../../ooxml/parts.ts';
import { element, escapeXml, type XmlNode } from '../../ooxml/xml.ts';
import type { List } from '../../rich-text/blocks.ts';

export const WORD_NAMESPACE = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
export const WORD_TYPE = 'application/vnd.openxmlformats-officedocument.wordprocessingml';
/** In twentieths of a point. */
export const LIST_INDENT = 420;

const heading = (halfPoints: number, at: number) =>
  `<w:pPr><w:keepNext/><w:spacing w:before="240" w:after="120"/><w:outlineLvl w:val="${at}"/></w:pPr>` +
  `<w:rPr><w:rFonts w:eastAsia="黑体"/><w:b/><w:sz w:val="${halfPoints}"/></w:rPr>`;

const STYLES: Record<string, string> = {
  ...Object.fromEntries([36, 30, 26, 24, 24, 24].map((size, at) => [`heading ${at + 1}`, heading(size, at)])),
  Quote: '<w:pPr><w:ind w:left="480" w:right="480"/></w:pPr><w:rPr><w:color w:val="595959"/></w:rPr>',
  'HTML Preformatted':
    '<w:pPr><w:shd w:val="clear" w:color="auto" w:fill="F4F4F4"/><w:spacing w:line="240" w:lineRule="auto"/></w:pPr>' +
    '<w:rPr><w:rFonts w:ascii="Consolas" w:hAnsi="Consolas"/><w:sz w:val="20"/></w:rPr>',
};

export class Definitions {
  private readonly lists = new Map<List, number>();

  constructor(
    private readonly parts: Parts,
    private readonly main: string,
  ) {}

  /** The id of the document's own style of this name, if it has one. */
  style(name: string): string {
    const root = this.part('styles');
    const styles = root.all('style');
    const own = styles.find((style) => style.value('name')?.toLowerCase() === name.toLowerCase())?.attribute('styleId');
    if (own) return escapeXml(own);
    let id = name.replaceAll(' ', '').replace(/^h/, 'H');
    while (styles.some((style) => style.attribute('styleId') === id)) id += '0';
    const usual = styles.find((style) => style.attribute('type') === 'paragraph' && style.attribute('default'));
    const usualId = usual && escapeXml(usual.attribute('styleId') ?? '');
    const base = usualId ? `<w:basedOn w:val="${usualId}"/><w:next w:val="${usualId}"/>` : '';
    const inside = `<w:name w:val="${name}"/>${base}<w:qFormat/>${STYLES[name]}`;
    root.append([element(`<w:style w:type="paragraph" w:styleId="${id}">${inside}</w:style>`)]);
    return id;
  }

  /** Each list has a definition of its own, so that it does not count on from another. */
  list(list: List): number {
    const known = this.lists.get(list);
    if (known) return known;
    const root = this.part('numbering');
    const ids = root.children.map((node) => Number(node.attribute(`${node.name}Id`)) || 0);
    const id = ids.reduce((most, next) => Math.max(most, next), 0) + 1;
    const levels = Array.from({ length: 9 }, (_, depth) => {
      const [format, text] = list.ordered ? ['decimal', `%${depth + 1}.`] : ['bullet', '•'];
      const indent = `<w:pPr><w:ind w:left="${LIST_INDENT * (depth + 1)}" w:hanging="${LIST_INDENT}"/></w:pPr>`;
      return `<w:lvl w:ilvl="${depth}"><w:start w:val="${list.start}"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/>${indent}</w:lvl>`;
    });
    // Word wants all definitions before all uses.
    const afterLast = (names: RegExp) => root.children.findLastIndex(({ name }) => names.test(name)) + 1;
    const definition = `<w:abstractNum w:abstractNumId="${id}">${levels.join('')}</w:abstractNum>`;
    root.insert(afterLast(/^(numPicBullet|abstractNum)$/), [element(definition)]);
    root.insert(afterLast(/^(abstractNum|num)$/), [
      element(`<w:num w:numId="${id}"><w:abstractNumId w:val="${id}"/></w:num>`),
    ]);
    this.lists.set(list, id);
    return id;
  }

  /** The root of a part, ready for elements with the prefix `w`. It is made if the document has none. */
  part(type: 'styles' | 'numbering' | 'settings'): XmlNode {
    const { parts, main } = this;
    const name = parts.target(main, type) ?? `word/${type}.xml`;
    if (!parts.has(name)) parts.add(name, `${WORD_TYPE}.${type}+xml`, `<w:${type} xmlns:w="${WORD_NAMESPACE}"/>`);
    if (!parts.target(main, type)) parts.relate(main, type, name);
    const root = parts.xml(name);
    if (!root) throw new Error(`${name} is missing.`);
    return withPrefix(root);
  }
}

/** Some programs give Word's namespace another prefix. */
export function withPrefix(root: XmlNode): XmlNode {
  const own = root.tag.includes(':') ? `xmlns:${root.tag.split(':')[0]}` : 'xmlns';
  if (!root.attributes['xmlns:w']) root.setAttribute('xmlns:w', root.attributes[own] ?? WORD_NAMESPACE);
  return root;
}
