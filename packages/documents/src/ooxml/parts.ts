// The parts of a docx or pptx as XML trees, with the relationships between them. Only changed parts are rewritten.
import { posix } from 'node:path';
import { unzipSync, type Zippable, zipSync } from 'fflate';
import type { DocumentFile } from '../document-file.ts';
import { checkSize, LIMITS } from '../refusals.ts';
import { element, escapeXml, type XmlNode } from './xml.ts';

export const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

interface Relationship {
  id: string;
  /** The last word of its type, such as `header` or `image`. */
  type: string;
  /** A part's name, or an outside address. */
  target: string;
}

const relationshipsPartOf = (part: string) => posix.join(posix.dirname(part), '_rels', `${posix.basename(part)}.rels`);

export class Parts {
  private readonly sizes = new Map<string, number>();
  private readonly trees = new Map<string, XmlNode>();
  private readonly added = new Map<string, Uint8Array>();
  private readonly removed = new Set<string>();
  private parsedBytes = 0;

  constructor(readonly file: DocumentFile) {
    unzipSync(file.bytes, { filter: ({ name, originalSize }) => !this.sizes.set(name, originalSize) });
  }

  static empty(name: string): Parts {
    const parts = new Parts({ name, bytes: Buffer.from(zipSync({})) });
    const type = 'application/vnd.openxmlformats-package.relationships+xml';
    const types = `<Types xmlns="${PACKAGE}/content-types"><Default Extension="rels" ContentType="${type}"/></Types>`;
    parts.setTree('[Content_Types].xml', types);
    return parts;
  }

  has(part: string): boolean {
    return this.sizes.has(part) || this.trees.has(part) || this.added.has(part);
  }

  names(pattern: RegExp): string[] {
    return [...new Set([...this.sizes.keys(), ...this.trees.keys()])].filter((part) => pattern.test(part));
  }

  size(part: string): number {
    return this.sizes.get(part) ?? 0;
  }

  /** For a part that is too large, or too loosely written, to be a tree. Empty where there is none. */
  text(part: string): string {
    const bytes = this.added.get(part) ?? this.bytes(part) ?? new Uint8Array();
    return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8').decode(bytes);
  }

  setText(part: string, text: string): void {
    this.added.set(part, Buffer.from(text));
  }

  /** Ends a reference, as `target` finds it, and removes the parts that nothing leads to any longer. */
  remove(from: string, idOrType: string): void {
    const { id } = this.relationships(from).find((one) => one.id === idOrType || one.type === idOrType) ?? {};
    if (!id) return;
    const before = this.reachable();
    for (const node of this.xml(relationshipsPartOf(from))?.children ?? [])
      if (node.attributes.Id === id) node.remove();
    const after = this.reachable();
    for (const part of before) if (!after.has(part)) this.removed.add(part).add(relationshipsPartOf(part));
    for (const node of this.xml('[Content_Types].xml')?.children ?? [])
      if (this.removed.has(node.attributes.PartName?.slice(1) ?? '')) node.remove();
  }

  private reachable(): Set<string> {
    const found = new Set(['']);
    for (const part of found)
      for (const { target } of this.relationships(part)) if (this.has(target)) found.add(target);
    return found;
  }

  /** No part unpacks to more than the size that it declares, and that is checked first. */
  bytes(part: string): Uint8Array | undefined {
    const size = this.sizes.get(part);
    if (size === undefined) return this.added.get(part);
    checkSize(this.file.name, size, LIMITS.unpackedBytes, { unpacked: true });
    return unzipSync(this.file.bytes, { filter: (entry) => entry.name === part && entry.originalSize === size })[part];
  }

  xml(part = ''): XmlNode | undefined {
    if (this.trees.has(part) || !this.sizes.has(part)) return this.trees.get(part);
    this.parsedBytes += this.sizes.get(part) ?? 0;
    checkSize(this.file.name, this.parsedBytes, LIMITS.treeBytes, { unpacked: true });
    this.trees.set(part, element(this.text(part)));
    return this.trees.get(part);
  }

  /** Those of the package itself, for `''`. */
  relationships(part: string): Relationship[] {
    return (this.xml(relationshipsPartOf(part))?.children ?? []).map(({ attributes }) => {
      const { Id: id = '', Type = '', Target = '', TargetMode } = attributes;
      const inside = posix.resolve('/', posix.dirname(part), Target).slice(1);
      return { id, type: posix.basename(Type), target: TargetMode === 'External' ? Target : inside };
    });
  }

  /** What a part refers to by this id or, where there is only one of a type, by that. */
  target(part: string, idOrType: string): string | undefined {
    return this.relationships(part).find(({ id, type }) => id === idOrType || type === idOrType)?.target;
  }

  /** Returns the new relationship's id. A target with a scheme is an outside address. */
  relate(from: string, type: string, target: string): string {
    const part = relationshipsPartOf(from);
    const list = this.xml(part) ?? this.setTree(part, `<Relationships xmlns="${PACKAGE}/relationships"/>`);
    const taken = new Set(list.children.map((node) => node.attribute('Id')));
    let number = taken.size + 1;
    while (taken.has(`rId${number}`)) number++;
    const where = /^\w+:/.test(target)
      ? `Target="${escapeXml(target)}" TargetMode="External"`
      : `Target="${posix.relative(`/${posix.dirname(from)}`, `/${target}`)}"`;
    const tag = list.tag.slice(0, -1);
    list.append([element(`<${tag} Id="rId${number}" Type="${RELATIONSHIPS}/${type}" ${where}/>`)]);
    return `rId${number}`;
  }

  add(part: string, contentType: string, content: string | Uint8Array): void {
    if (typeof content === 'string') this.setTree(part, content);
    else this.added.set(part, content);
    const types = this.xml('[Content_Types].xml');
    const tag = types?.tag.replace('Types', 'Override');
    types?.append([element(`<${tag} PartName="/${part}" ContentType="${contentType}"/>`)]);
  }

  save(): Buffer {
    const size = [...this.sizes.values()].reduce((sum, part) => sum + part, 0);
    checkSize(this.file.name, size, LIMITS.repackedBytes, { unpacked: true });
    const files: Record<string, Uint8Array> = unzipSync(this.file.bytes);
    for (const [part, tree] of this.trees)
      if (tree.source === undefined || !files[part]) files[part] = Buffer.from(DECLARATION + tree);
    for (const part of this.removed) delete files[part];
    const packed: Zippable = {};
    // Pictures are compressed already.
    for (const [part, bytes] of [...Object.entries(files), ...this.added])
      packed[part] = [bytes, { level: /\.(png|jpe?g|gif|mp4)$/i.test(part) ? 0 : 6 }];
    return Buffer.from(zipSync(packed));
  }

  private setTree(part: string, xml: string): XmlNode {
    const tree = element(xml);
    this.trees.set(part, tree);
    return tree;
  }
}
