// A paragraph's or a run's properties as Word resolves them: its own first, then its style's, then that style's base.
import type { XmlNode } from '../ooxml/xml.ts';

const DEEPEST_BASE = 20;

/** A property that is present is on, unless its value says otherwise. */
export function isOn(property?: XmlNode): boolean {
  return property !== undefined && !/^(0|false|off|none)$/.test(property.attribute('val') ?? '');
}

export function propertyIn(layers: XmlNode[], ...path: string[]): XmlNode | undefined {
  return layers.find((layer) => layer.child(...path))?.child(...path);
}

export class Styles {
  private readonly byId: Map<string | undefined, XmlNode>;
  private readonly usual: string | undefined;

  constructor(root?: XmlNode) {
    const styles = root?.all('style') ?? [];
    this.byId = new Map(styles.map((style) => [style.attribute('styleId'), style]));
    this.usual = styles
      .find((style) => style.attribute('type') === 'paragraph' && /1|true/.test(style.attribute('default') ?? ''))
      ?.attribute('styleId');
  }

  /** A style and those that it is based on, nearest first. */
  chain(id: string | undefined): XmlNode[] {
    const chain: XmlNode[] = [];
    for (let style = this.byId.get(id); id && style && chain.length < DEEPEST_BASE; ) {
      chain.push(style);
      style = this.byId.get(style.value('basedOn') ?? '');
    }
    return chain;
  }

  ofParagraph(paragraph: XmlNode): XmlNode[] {
    return this.chain(paragraph.value('pPr', 'pStyle') ?? this.usual);
  }

  /** From 1 to 6, or 0 for body text. The name counts, since a style's id differs between languages. */
  headingOf(paragraph: XmlNode): number {
    for (const layer of [paragraph, ...this.ofParagraph(paragraph)]) {
      const [name, outline] = [layer.value('name') ?? '', layer.value('pPr', 'outlineLvl')];
      if (/^(title|标题)$/i.test(name)) return 1;
      const level = Number(/^(?:heading|标题) ?(\d)$/i.exec(name)?.[1] ?? Number(outline) + 1);
      if (level) return level > 9 ? 0 : Math.min(6, level);
    }
    return 0;
  }
}
