// Makes a JSON schema mean the same to every runtime.

import { isRecord } from '@kohana/core';

/** The schema with no room for properties that it does not name, which is how llama.cpp reads one. */
export function closedSchema(schema: Record<string, unknown>): Record<string, unknown> {
  return JSON.parse(JSON.stringify(schema), (_key, value) =>
    isRecord(value) && value.type === 'object' && value.properties ? { additionalProperties: false, ...value } : value,
  );
}
