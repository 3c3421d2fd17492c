import { unzipSync } from 'fflate';
import { SaxesParser } from 'saxes';
import { checkSize, LIMITS } from './refusals.ts';

export interface XmlVisitor {
  open?(tag: string, attributes: Record<string, string | undefined>): void;
  text?(text: string): void;
  close?(tag: string): void;
}

const XML_CHUNK = 1 << 18;

/** Tags come without their namespace prefix. Between chunks the engine gets to answer other requests. */
export async function walkXml(xml: Uint8Array, visitor: XmlVisitor): Promise<void> {
  const parser = new SaxesParser({ position: false, xmlns: false });
  const local = (name: string) => name.slice(name.indexOf(':') + 1);
  parser.on('opentag', (tag) => visitor.open?.(local(tag.name), tag.attributes));
  parser.on('text', (text) => visitor.text?.(text));
  parser.on('cdata', (text) => visitor.text?.(text));
  parser.on('closetag', (tag) => visitor.close?.(local(tag.name)));
  const decoder = new TextDecoder(xml[0] === 0xff ? 'utf-16le' : 'utf-8');
  for (let at = 0; at < xml.length; at += XML_CHUNK) {
    parser.write(decoder.decode(xml.subarray(at, at + XML_CHUNK), { stream: true }));
    await new Promise(setImmediate);
  }
  parser.close();
}

/** The XML parts of a docx or xlsx. No part unpacks to more than the size it declares, and those are checked first. */
export class OfficePackage {
  private readonly sizes = new Map<string, number>();

  constructor(
    readonly name: string,
    private readonly bytes: Uint8Array,
  ) {
    unzipSync(bytes, {
      filter: (part) => {
        if (/\.(xml|rels)$/i.test(part.name)) this.sizes.set(part.name, part.originalSize);
        return false;
      },
    });
  }

  has(pattern: RegExp): boolean {
    return [...this.sizes.keys()].some((name) => pattern.test(name));
  }

  unpack(limit = LIMITS.unpackedBytes): Record<string, Uint8Array> {
    const size = [...this.sizes.values()].reduce((sum, part) => sum + part, 0);
    checkSize(this.name, size, limit, { unpacked: true });
    return unzipSync(this.bytes, { filter: (part) => this.sizes.get(part.name) === part.originalSize });
  }
}
