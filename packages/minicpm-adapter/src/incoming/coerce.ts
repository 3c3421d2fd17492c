// Gives a call's values the types that the schema asks for, and its names their right spelling.

import { isRecord } from '@kohana/core';
import { branchesOf, propertyOf, type Schema, typeOf, typesOf } from '../schema.ts';
import { readLiteral } from './literal.ts';

function simplified(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

/** The known name that a written one means, give or take case and separators. */
export function meantName(written: string, known: string[]): string | undefined {
  return known.includes(written) ? written : known.find((name) => simplified(name) === simplified(written));
}

/** Text that spells a value of another type, perhaps encoded twice. */
function decode(text: string, types: string[]): unknown {
  const value = readLiteral(text);
  if (typeof value === 'string') return decode(value, types);
  if (value !== undefined && (value === null || types.includes(typeOf(value)))) return value;
  if (text.trim() === '') return null;
  return isRecord(value) ? value : text;
}

/** Gives a value the type that its schema asks for, where that loses nothing. Anything else is left for the check. */
function coerce(written: unknown, schema: Schema): unknown {
  const types = typesOf(schema);
  if (types.length === 0) return written;
  const value = typeof written === 'string' && !types.includes('string') ? decode(written, types) : written;
  const branch = branchesOf(schema).find((candidate) => typesOf(candidate).includes(typeOf(value)));
  if (!branch) {
    if (types.includes('string') && Number.isSafeInteger(value)) return String(value);
    // One item stands for a list of one, but a list that could not be read is no item.
    const isItem = isRecord(value) || (typeof value === 'string' && !/^\s*[[{]/.test(value));
    return isItem && types.includes('array') ? coerce([value], schema) : value;
  }
  if (Array.isArray(value)) return value.map((item) => coerce(item, branch.items ?? {}));
  if (isRecord(value)) return Object.fromEntries(coerceMembers(Object.entries(value), branch));
  if (typeof value === 'string' && branch.enum) return meantName(value, branch.enum.map(String)) ?? value;
  return value;
}

/** An object's members under the schema's names and types. A null for an optional one means that it was not given. */
export function coerceMembers(members: [string, unknown][], schema: Schema): [string, unknown][] {
  const names = Object.keys(schema.properties ?? {});
  return members.flatMap(([key, written]): [string, unknown][] => {
    const name = meantName(key, names) ?? key;
    const property = propertyOf(schema, name);
    const value = coerce(written, property ?? {});
    const isAbsent = value === null && property && !typesOf(property).includes('null');
    return isAbsent ? [] : [[name, value]];
  });
}
