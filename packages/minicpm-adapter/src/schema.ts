/** The part of JSON Schema that says what type a value has. */
export interface Schema {
  type?: string | string[];
  enum?: unknown[];
  const?: unknown;
  anyOf?: Schema[];
  oneOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: unknown;
}

export function typeOf(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

export function branchesOf(schema: Schema): Schema[] {
  return (schema.anyOf ?? schema.oneOf)?.flatMap(branchesOf) ?? [schema];
}

/** Empty where any type will do. An integer counts as a number. */
export function typesOf(schema: Schema): string[] {
  return branchesOf(schema)
    .flatMap((branch) => branch.type ?? (branch.enum ?? ('const' in branch ? [branch.const] : [])).map(typeOf))
    .map((type) => (type === 'integer' ? 'number' : type));
}

export function propertyOf(schema: Schema, name: string): Schema | undefined {
  return schema.properties && Object.hasOwn(schema.properties, name) ? schema.properties[name] : undefined;
}
