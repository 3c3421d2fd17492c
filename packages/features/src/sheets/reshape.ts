/** Splits one column into several, or joins several into one. Code makes the cells, and the model gives only the names. */
import { clausesIn, excerptOrDash, saysToLeave } from '@kohana/core';
import type { TableChange } from '@kohana/documents/sheets';
import { labelKey, type Table } from '@kohana/documents/tables';
import type { Form } from './form.ts';

/** A space is last, since it also stands inside the parts. The last two part words from figures, as in 张三13800001111. */
const SEPARATORS = [
  /\s*[,，;；|、]\s*/,
  /\s*[/:：]\s*/,
  /\s*[-–—_]\s*/,
  /\s+/,
  /(?<=\p{L})(?=\d)/u,
  /(?<=\d)(?=\p{L})/u,
];
const MOST_PARTS = 6;
const PART = { instructions: 'Give only the part that is asked for.', examples: [] };

const cellsOf = ({ rows }: Table, at: number) => rows.map((row) => String(row[at] ?? '').trim());

/** The first that most of the filled cells have. */
function separatorOf(cells: string[]): RegExp | undefined {
  const filled = cells.filter(Boolean);
  return SEPARATORS.find((one) => filled.filter((cell) => one.test(cell)).length * 2 > filled.length);
}

/** Each cell's parts. What a cell has too many stays in its last part. */
function partsOf(cells: string[]): string[][] {
  const separator = separatorOf(cells);
  if (!separator) return [];
  const counts = cells
    .filter(Boolean)
    .map((cell) => cell.split(separator).length)
    .sort((a, b) => a - b);
  const count = Math.min(MOST_PARTS, counts[counts.length >> 1] ?? 2);
  return cells.map((cell) => {
    let rest = cell;
    return Array.from({ length: count }, (_, part) => {
      const found = part < count - 1 ? separator.exec(rest) : null;
      const taken = rest.slice(0, found?.index);
      rest = found ? rest.slice(found.index + found[0].length) : '';
      return taken;
    });
  });
}

/** The old columns go, unless a formula may use them or the request says that they stay. */
async function deletionsOf({ step, request }: Form, table: Table, columns: string[]): Promise<TableChange[]> {
  if (table.columns.some(({ isComputed }) => isComputed)) return [];
  for (const clause of clausesIn(request).slice(1)) if (await saysToLeave(step, clause)) return [];
  return columns.map((column) => ({ do: 'delete_column', column }));
}

export function splittableColumns(table: Table): string[] {
  return table.columns.flatMap(({ name, kind }, at) =>
    kind === 'text' && separatorOf(cellsOf(table, at)) ? name : [],
  );
}

/** Where the model gives the names in another order than the request does, it is asked which part the request's first name is for. */
async function inOrderOfParts({ step, request }: Form, names: string[], samples: string[]): Promise<string[]> {
  const spoken = names.toSorted((a, b) => request.lastIndexOf(a) - request.lastIndexOf(b));
  if (spoken[0] === names[0] || !names.every((name) => request.includes(name))) return names;
  const [first = 0] = await step.choose(PART, `${samples.join(' ')}\n${spoken[0]}?`, samples);
  return first >= 0.5 ? spoken : names;
}

export async function splitColumn(form: Form, table: Table): Promise<TableChange[]> {
  const splittable = splittableColumns(table);
  if (splittable.length === 0) return [];
  const column = await form.pickName('Column:', splittable);
  const taken = table.columns.map(({ name }) => name);
  const parts = partsOf(cellsOf(table, taken.indexOf(column)));
  const samples = parts.find((row) => row.every(Boolean)) ?? [];
  const given: string[] = [];
  for (const [at, sample] of samples.entries()) {
    const name = await form.write(`Name for ${sample}:`, excerptOrDash(form.request));
    given.push(['', '-', ...taken, ...given].includes(name) ? `${column} ${at + 1}` : name);
  }
  const names = await inOrderOfParts(form, given, samples);
  const changes = names.map(
    (name, at): TableChange => ({
      do: 'add_column',
      name,
      after: names[at - 1] ?? column,
      values: parts.map((row) => row[at] ?? ''),
    }),
  );
  return [...changes, ...(await deletionsOf(form, table, [column]))];
}

/** Those that the request names, in the table's order. */
export function joinableColumns({ columns }: Table, request: string): Table['columns'] {
  const named = columns.filter(
    ({ name, kind, isComputed }) => kind !== 'date' && !isComputed && labelKey(request).includes(labelKey(name)),
  );
  return named.length > 1 && named.some(({ kind }) => kind === 'text') ? named : [];
}

export async function joinColumns(form: Form, table: Table): Promise<TableChange[]> {
  const joined = joinableColumns(table, form.request);
  if (joined.length === 0) return [];
  const names = joined.map(({ name }) => name);
  const given = await form.write('Name:', excerptOrDash(form.request));
  const name =
    given === '' || given === '-' || table.columns.some((one) => one.name === given) ? names.join(' ') : given;
  // Chinese has no spaces between words.
  const values = table.rows.map((row) =>
    joined
      .map((column) => row[table.columns.indexOf(column)] ?? '')
      .join(' ')
      .replace(/(?<=\p{sc=Han}) | (?=\p{sc=Han})/gu, '')
      .trim(),
  );
  return [{ do: 'add_column', name, after: names.at(-1), values }, ...(await deletionsOf(form, table, names))];
}
