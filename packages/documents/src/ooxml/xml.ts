// An XML tree that can be changed. Whatever was not changed is written back exactly as it was read.
import { SaxesParser } from 'saxes';

/** Characters that XML cannot hold are left out: one of them would make the whole file unreadable. */
export function escapeXml(text: string): string {
  return text
    .replace(/[^\P{Cc}\t\n]|[\p{Cs}\ufffe\uffff]/gu, '')
    .replace(/[&<>"]/g, (sign) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;' })[sign] ?? '&quot;');
}

export class XmlNode {
  parent: XmlNode | undefined;
  children: XmlNode[] = [];
  /** Office's XML has text only in elements that have no children. */
  text = '';
  /** The element as it was read, until it or something in it changes. */
  source: string | undefined;
  /** The tag without its namespace prefix, which differs between programs. */
  readonly name: string;

  constructor(
    readonly tag: string,
    readonly attributes: Record<string, string> = {},
  ) {
    this.name = tag.slice(tag.indexOf(':') + 1);
  }

  private get prefix(): string {
    return this.tag.slice(0, -this.name.length);
  }

  attribute(name: string): string | undefined {
    return this.attributes[this.prefix + name] ?? this.attributes[name];
  }

  /** The id in an attribute of another namespace, such as `r:id` or `r:embed`. */
  reference(name = 'id'): string {
    const isIt = (key: string) => key.endsWith(`:${name}`) && key !== this.prefix + name;
    return this.attributes[Object.keys(this.attributes).find(isIt) ?? ''] ?? '';
  }

  /** Down through the first child of each name. */
  child(...path: string[]): XmlNode | undefined {
    return path.reduce<XmlNode | undefined>((node, name) => node?.children.find((next) => next.name === name), this);
  }

  all(name: string): XmlNode[] {
    return this.children.filter((child) => child.name === name);
  }

  /** The `val` of a child, which is how Office writes most properties. */
  value(...path: string[]): string | undefined {
    return this.child(...path)?.attribute('val');
  }

  /** Descendants of these names, in order, and not those inside them. */
  find(...names: string[]): XmlNode[] {
    return this.children.flatMap((child) => (names.includes(child.name) ? child : child.find(...names)));
  }

  closest(name: string): XmlNode | undefined {
    return this.name === name ? this : this.parent?.closest(name);
  }

  setText(text: string): void {
    this.text = text;
    this.attributes['xml:space'] = 'preserve';
    this.touch();
  }

  setAttribute(name: string, value: string): void {
    this.attributes[name in this.attributes || name.includes(':') ? name : this.prefix + name] = value;
    this.touch();
  }

  insert(index: number, nodes: XmlNode[]): void {
    for (const node of nodes) node.parent = this;
    this.children = [...this.children.slice(0, index), ...nodes, ...this.children.slice(index)];
    this.touch();
  }

  append(nodes: XmlNode[]): void {
    this.insert(this.children.length, nodes);
  }

  addAfter(nodes: XmlNode[]): void {
    this.parent?.insert(this.parent.children.indexOf(this) + 1, nodes);
  }

  addBefore(nodes: XmlNode[]): void {
    this.parent?.insert(this.parent.children.indexOf(this), nodes);
  }

  remove(): void {
    if (!this.parent) return;
    this.parent.children = this.parent.children.filter((child) => child !== this);
    this.parent.touch();
    this.parent = undefined;
  }

  /** Leaves its children in its place. */
  unwrap(): void {
    this.addAfter(this.children);
    this.remove();
  }

  toString(): string {
    if (this.source !== undefined) return this.source;
    const attributes = Object.entries(this.attributes).map(
      ([key, value]) => ` ${key}="${escapeXml(value).replaceAll('\n', '&#10;')}"`,
    );
    const content = this.children.length > 0 ? this.children.join('') : escapeXml(this.text);
    return `<${this.tag}${attributes.join('')}${content ? `>${content}</${this.tag}>` : '/>'}`;
  }

  private touch(): void {
    this.source = undefined;
    this.parent?.touch();
  }
}

/** The elements of a document or of a fragment. */
export function parseXml(xml: string): XmlNode[] {
  const source = xml.replace(/^\s*<\?xml[^>]*>/, '');
  const parser = new SaxesParser({ xmlns: false, fragment: true });
  const top = new XmlNode('');
  const starts: number[] = [];
  let open = top;
  const addText = (text: string) => {
    open.text += text;
  };
  parser.on('opentag', ({ name, attributes }) => {
    const node = new XmlNode(name, attributes);
    if (open !== top) node.parent = open;
    open.children.push(node);
    starts.push(source.lastIndexOf('<', parser.position - 1));
    open = node;
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => {
    open.source = source.slice(starts.pop(), parser.position);
    open = open.parent ?? top;
  });
  parser.write(source).close();
  return top.children;
}

export function element(xml: string): XmlNode {
  const [root] = parseXml(xml);
  if (!root) throw new Error('The XML holds no element.');
  return root;
}
