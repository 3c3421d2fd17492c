// Gives each numbered paragraph, taken in order, the label that Word shows. Word stores none of them.
import { ListCounter, type ListLevel, labelShape } from '../list-labels.ts';
import type { XmlNode } from '../ooxml/xml.ts';
import { isOn, propertyIn, type Styles } from './styles.ts';

export interface ListItem {
  depth: number;
  label: string;
  /** Matches any label of its level. */
  shape: RegExp;
  /** The label is the one that its list starts with. */
  isFirst: boolean;
}

interface List {
  levels: (ListLevel & { style?: string })[];
  counter: ListCounter;
  /** Levels that start anew when this list first reaches them. */
  restarts: Set<number>;
}

export class Numbering {
  private readonly lists = new Map<string, List | undefined>();
  /** Lists that share a definition count on from each other. */
  private readonly counters = new Map<XmlNode, ListCounter>();

  constructor(
    private readonly root: XmlNode | undefined,
    private readonly styles: Styles,
  ) {}

  next(paragraph: XmlNode): ListItem | undefined {
    const chain = this.styles.ofParagraph(paragraph);
    const value = (name: string) => propertyIn([paragraph, ...chain], 'pPr', 'numPr', name)?.attribute('val');
    const id = value('numId');
    if (id === undefined) return undefined;
    if (!this.lists.has(id)) this.lists.set(id, this.listOf(id));
    const list = this.lists.get(id);
    if (!list) return undefined;
    const { levels, counter, restarts } = list;
    const linked = levels.findIndex(({ style }) => style && style === chain[0]?.attribute('styleId'));
    const depth = Math.min(8, Math.max(0, Number(value('ilvl') ?? linked) || 0));
    if (restarts.delete(depth)) counter.restart(depth);
    const label = counter.next(levels, depth);
    const isFirst = label === new ListCounter().next(levels, depth);
    return label ? { depth, label, shape: labelShape(levels, depth), isFirst } : undefined;
  }

  private numbered(name: string, id: string | undefined): XmlNode | undefined {
    return this.root?.all(name).find((node) => node.attribute(`${name}Id`) === id);
  }

  private listOf(id: string): List | undefined {
    const definitionOf = (list?: XmlNode) => list && this.numbered('abstractNum', list.value('abstractNumId'));
    const list = this.numbered('num', id);
    const [listStyle] = this.styles.chain(definitionOf(list)?.value('numStyleLink'));
    const definition = definitionOf(listStyle ? this.numbered('num', listStyle.value('pPr', 'numPr', 'numId')) : list);
    if (!list || !definition) return undefined;
    const restarts = new Set<number>();
    const levels = Array.from({ length: 9 }, (_, depth) => {
      const isHere = (node: XmlNode) => node.attribute('ilvl') === String(depth);
      const override = list.all('lvlOverride').find(isHere);
      const level = override?.child('lvl') ?? definition.all('lvl').find(isHere);
      if (override?.child('startOverride')) restarts.add(depth);
      return {
        format: level?.find('numFmt').at(-1)?.attribute('val') ?? (level ? 'decimal' : 'bullet'),
        text: level?.value('lvlText') ?? '',
        start: Number(override?.value('startOverride') ?? level?.value('start') ?? 0),
        isLegal: isOn(level?.child('isLgl')),
        neverRestarts: level?.value('lvlRestart') === '0',
        style: level?.value('pStyle'),
      };
    });
    const counter = this.counters.get(definition) ?? new ListCounter();
    this.counters.set(definition, counter);
    return { levels, counter, restarts };
  }
}
