// A file's extended attributes, such as Finder's tags. Replacing a file drops them, so they are carried over.

import { createRequire } from 'node:module';

/** Values in base64, by name. */
export type Attributes = Record<string, string>;

/** The system sets these itself, on nearly every file. */
const SYSTEMS_OWN = /^(?:security\.|com\.apple\.(?:provenance|macl|lastuseddate))/;

const load = createRequire(import.meta.url);
const xattr = (): typeof import('@napi-rs/xattr') => load('@napi-rs/xattr');

/** Nothing where there are none, or where the system or the disk has no such thing. */
export function attributesOf(path: string): Attributes | undefined {
  if (process.platform === 'win32') return undefined;
  try {
    const names = xattr()
      .listAttributesSync(path)
      .filter((name) => !SYSTEMS_OWN.test(name));
    const values = names.map((name) => [name, xattr().getAttributeSync(path, name)?.toString('base64') ?? '']);
    return values.length > 0 ? Object.fromEntries(values) : undefined;
  } catch {
    return undefined;
  }
}

export function setAttributes(path: string, attributes: Attributes = {}): void {
  for (const [name, value] of Object.entries(attributes)) {
    try {
      xattr().setAttributeSync(path, name, Buffer.from(value, 'base64'));
    } catch {
      // One that only the system may set must not cost the file its content.
    }
  }
}
