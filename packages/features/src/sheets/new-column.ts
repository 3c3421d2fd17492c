/** A new column: its name, its place, and a formula or the values that the request dictates. */
import { clausesIn, ExampleStore, excerptOrDash, likeliest, oneOf, type Step, shortened } from '@kohana/core';
import type { TableChange } from '@kohana/documents/sheets';
import type { Table } from '@kohana/documents/tables';
import { Form, givesNumber } from './form.ts';
import { formulaGrammar } from './grammar.ts';
import { rowsNamedIn } from './named-rows.ts';
import entryPrompt from './prompts/entry-or-column.json' with { type: 'json' };
import examples from './prompts/formula-examples.json' with { type: 'json' };
import prompt from './prompts/new-column.json' with { type: 'json' };
import { termsOfSum } from './whole-sum.ts';

const MOST_DICTATED = 30;
const SUM_OF_COLUMNS = /^\[[^\]]+\](?: ?\+ ?\[[^\]]+\])+$/;
const formulas = new ExampleStore(examples);

/** The column that it follows, where the request puts it beside one. */
async function neighbourOf(form: Form, names: string[], name: string): Promise<string | undefined> {
  const { step, request } = form;
  const spoken = names.filter((one) => form.holds(one) && !name.includes(one));
  const [end, before, after] =
    step.turn.language === 'zh'
      ? ['最后', (one: string) => `在${one}前面`, (one: string) => `在${one}后面`]
      : ['at the end', (one: string) => `before ${one}`, (one: string) => `after ${one}`];
  const places = spoken.flatMap((one) => [
    { said: after(one), follows: one },
    { said: before(one), follows: names[names.indexOf(one) - 1] },
  ]);
  const choices = [end, ...places.map(({ said }) => said)];
  const weights = await step.choose(prompt, `${shortened(request)}\nWhere does ${name} go?`, choices);
  const follows = likeliest([undefined, ...places], weights).item?.follows;
  return follows === names.at(-1) ? undefined : follows;
}

/** Each named row's value, and one for the others, in the request's own words. */
async function dictatedValues({ step, request }: Form, table: Table, name: string): Promise<string[] | undefined> {
  const named = rowsNamedIn(request, table);
  if (named.length === 0 || named.length > MOST_DICTATED) return undefined;
  const form = new Form(step, prompt, `${request}\nWhat goes under ${name}?`, request);
  const grammar = excerptOrDash(request);
  const values = new Map<number, string>();
  for (const { row, key } of named) values.set(row, await form.write(`${key}:`, grammar));
  const others = values.size < table.rows.length ? await form.write('Others:', grammar) : '';
  return table.rows.map((_, row) => (values.get(row) ?? others).replace(/^-$/, ''));
}

/** The model may leave out the brackets of a formula's columns. */
function bracketed(formula: string, columns: Table['columns']): string {
  const parts = formula.split(/([-+*/()])/).map((part) => part.trim());
  const isColumn = (part: string) => columns.some(({ name }) => name === part);
  const isArithmetic = parts.length > 1 && parts.every((part) => isColumn(part) || /^[-+*/()]$|^[\d.]*$/.test(part));
  return isArithmetic && parts.some(isColumn)
    ? parts.map((part) => (isColumn(part) ? `[${part}]` : part)).join('')
    : formula;
}

/** Chinese has no spaces, so in 期初加入库 the model may not see 入库. It tries again with the names marked in the request. */
async function formulaFor(form: Form, { columns }: Table, name: string): Promise<string> {
  const grammar = formulaGrammar(columns.map((column) => column.name));
  const { said, request } = form;
  const written = bracketed(await form.write('Formula:', grammar), columns);
  const amounts = columns.filter(({ kind }) => kind === 'number').map((column) => `[${column.name}]`);
  // The sum of one cell is that cell, so a figure that is worked out of two was meant.
  // Nor can words be multiplied.
  const isOfWords = columns.some(
    ({ kind, name: one }) =>
      kind === 'text' && /^\[[^\]]+\] ?[*/] ?\[[^\]]+\]$/.test(written) && written.includes(`[${one}]`),
  );
  if ((isOfWords || /^SUM\(\[[^\]]+\]\)$/.test(written)) && amounts.length > 1) {
    form.said = said;
    return form.write('Formula:', `root ::= " " ${oneOf(amounts)} (" " [-+*/] " " ${oneOf(amounts)})+ "\\n"`);
  }
  const named = columns
    .filter((column) => column.kind === 'number' && request.includes(column.name) && !name.includes(column.name))
    .map((column) => column.name);
  const usesAll = (formula: string) => named.every((one) => formula.includes(`[${one}]`));
  const isBeside = (one: string) => written.includes(`[${one}]`);
  const clause = clausesIn(request).find((one) => named.every((column) => one.includes(column)));
  // With no formula at all, the column would stay empty though the request gives the figures that it is made of.
  const isLeftOut = named.length > 1 && !/\[|\w\(/.test(written) && givesNumber(clause ?? '');
  if (!clause || usesAll(written) || !(named.some(isBeside) || isLeftOut)) return written;
  const marked = named.reduce((text, one) => text.replaceAll(one, ` [${one}] `), clause);
  const again = form.with(request.replace(clause, marked), said);
  let second = await again.write('Formula:', grammar);
  // Then it is held to each of them, in the request's order.
  if (!usesAll(second) && (isLeftOut || named.length > 2)) {
    const terms = named
      .toSorted((a, b) => clause.indexOf(a) - clause.indexOf(b))
      .map((one) => `${oneOf([`[${one}]`])} factor`);
    again.said = said;
    const factor = `factor ::= ${givesNumber(clause) ? '(" * " [0-9]{1,6} ("." [0-9]{1,3})?)?' : '""'}`;
    second = await again.write('Formula:', `root ::= " " ${terms.join(' " " [-+*/] " " ')} "\\n"\n${factor}`);
  }
  if (!usesAll(second)) return written;
  form.said = again.said;
  return second;
}

/** 四成 and 40% are shares of a whole, and the model may write them as 4 or 40. */
function withShares(formula: string, request: string): string {
  const weights = formula.split('+').map((term) => Number(/^ ?\[[^\]]+\] ?\* ?(\d+) ?$/.exec(term)?.[1]));
  const whole = weights.reduce((sum, weight) => sum + weight, 0);
  const isOfShares =
    (whole === 10 && /[\d一二两三四五六七八九]成/.test(request)) || (whole === 100 && /\d[%％]/.test(request));
  return isOfShares && weights.length > 1
    ? formula.replace(/(?<=\* ?)\d+/g, (weight) => String(Number(weight) / whole))
    : formula;
}

/** A word that is to be entered may come out as the name of an empty column. `chance` is that of a column, from the request alone. */
export async function isEntryTakenForColumn(step: Step, [change]: TableChange[], chance: number): Promise<boolean> {
  if (change?.do !== 'add_column' || change.formula || change.values || chance >= 0.5) return false;
  const [entry = 0] = await step.choose(entryPrompt, shortened(step.request), ['entry', 'column']);
  return entry >= 0.5;
}

export async function addColumn(form: Form, table: Table): Promise<TableChange[]> {
  const names = table.columns.map(({ name }) => name);
  const name = await form.writeName('Name:', names);
  const shown = form.after(formulas);
  const written = withShares(await formulaFor(shown, table, name), form.request);
  form.said = shown.said;
  const after = await neighbourOf(form, names, name);
  const column = { do: 'add_column' as const, name, ...(after && { after }) };
  const isFormula = /\[|\w\(/.test(written);
  const values = isFormula ? undefined : await dictatedValues(form, table, name);
  if (values) return [{ ...column, values }];
  if (!isFormula) return [{ ...column, ...(written !== '-' && form.holds(written) && written && { value: written }) }];
  if (SUM_OF_COLUMNS.test(written)) {
    const terms = termsOfSum(written.match(/(?<=\[)[^\]]+/g) ?? [], table, form.request);
    return [{ ...column, formula: terms.map((term) => `[${term}]`).join('+') }];
  }
  // The model quotes text as SQL does.
  const formula = written.replace(/\[[^\]]*\]|"[^"]*"|'([^']*)'/g, (all, text) =>
    text === undefined ? all : `"${text}"`,
  );
  return [{ ...column, formula }];
}
