// The changes that can be asked of a table. Rows go by the numbers that Excel shows, and columns by their headers.
import { KohanaError } from '@kohana/core';
import { z } from 'zod';

const TESTS = ['=', '!=', '>', '>=', '<', '<=', 'contains', 'empty', 'highest', 'lowest'] as const;

const Typed = z.union([z.string().max(32_767), z.number(), z.boolean(), z.null()]);
const Name = z.string().min(1);
const SortKey = z.object({ column: Name, descending: z.boolean().optional() });
const RowNumber = z.coerce.number().int().min(1);
const Condition = z.strictObject({ column: Name, is: z.enum(TESTS).default('='), value: Typed.optional() });
const Where = z.preprocess((given) => (Array.isArray(given) ? given : [given]), z.array(Condition));
/** A `value` is never a formula, whatever it starts with. In a `formula`, `[Price]` is that column's cell in the row. */
const content = { value: Typed.optional(), formula: Name.optional() };
const change = <Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) =>
  z.strictObject({ do: z.literal(kind), sheet: z.string().optional(), ...shape });

const TableChange = z.discriminatedUnion('do', [
  change('set_cell', { cell: z.string().regex(/^[a-z]{1,3}[1-9]\d{0,5}$/i), ...content }),
  change('update', { column: Name, where: Where.optional(), ...content }),
  change('add_rows', { rows: z.array(z.array(Typed)).min(1), before: RowNumber.optional() }),
  change('delete_rows', { where: Where.optional(), rows: z.array(RowNumber).optional() }),
  change('swap_rows', { rows: z.tuple([RowNumber, RowNumber]) }),
  change('sort', { ...SortKey.shape, ties: SortKey.optional() }),
  change('dedupe', { columns: z.array(Name).optional() }),
  change('add_total', { columns: z.array(Name).optional(), average: z.boolean().optional(), label: Name.optional() }),
  change('add_column', { name: Name, after: Name.optional(), values: z.array(Typed).optional(), ...content }),
  change('delete_column', { column: Name }),
  change('rename_column', { column: Name, name: Name }),
  change('swap_columns', { columns: z.tuple([Name, Name]) }),
  change('split', { column: Name }),
  change('merge', { name: Name.optional(), source: z.boolean().optional() }),
  change('add_sheet', { name: Name, rows: z.array(z.array(Typed)) }),
  change('chart', { type: z.enum(['bar', 'line', 'pie']), labels: Name.optional(), columns: z.array(Name).optional() }),
]);

export type TableChange = z.infer<typeof TableChange>;
export type ChangeOf<Kind extends TableChange['do']> = Extract<TableChange, { do: Kind }>;
export type Condition = z.infer<typeof Condition>;

const FORMS = `{"do":"set_cell","cell":"B2","value":5}
{"do":"update","column":"Price","formula":"[Price]*1.1","where":[{"column":"Item","is":"=","value":"Tea"}]}
{"do":"add_rows","rows":[["Tea",5]]}
{"do":"delete_rows","where":[{"column":"Price","is":"<","value":5}]} or "rows":[3]
{"do":"swap_rows","rows":[2,3]}
{"do":"sort","column":"Price","descending":true}
{"do":"dedupe"}
{"do":"add_total"}
{"do":"add_column","name":"Cost","formula":"[Price]*[Qty]"}
{"do":"delete_column","column":"Qty"}
{"do":"rename_column","column":"Qty","name":"Units"}
{"do":"swap_columns","columns":["Qty","Price"]}
{"do":"split","column":"Region"}
{"do":"merge"}
{"do":"add_sheet","name":"May","rows":[["Item","Price"]]}
{"do":"chart","type":"bar","labels":"Item","columns":["Price"]}`;

/** The forms are too long for the fixed prompt, so a change that does not fit one is answered with them. */
export function parseChange(given: unknown): TableChange {
  const parsed = TableChange.safeParse(given);
  if (parsed.success) return parsed.data;
  const kind = z.object({ do: z.string() }).safeParse(given).data?.do;
  const form = FORMS.split('\n').find((line) => line.includes(`"${kind}"`));
  const [issue] = parsed.error.issues;
  throw new KohanaError('BAD_ARGUMENTS', {
    zh: '对表格的改动写得不对，没有改动。',
    en: `Nothing was changed. ${form ? `${issue?.path.join('.')}: ${issue?.message}. Write it like this` : 'A change is one of these'}, with "sheet" if there are several:\n${form ?? FORMS}`,
  });
}
