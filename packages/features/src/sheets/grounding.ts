/** Holds the rows that a change would reach to the words of the request. The model is apt to add a condition, or lose one. */
import { clausesIn, figuresIn, keyTerms, numberOf, overlap, type Step, saysToLeave } from '@kohana/core';
import type { TableChange } from '@kohana/documents/sheets';
import { isMentioned, labelKey, type Table } from '@kohana/documents/tables';
import { asksFor, valueMeant } from './asks.ts';
import { type Form, givesNumber } from './form.ts';
import { withRowMeant } from './like-rows.ts';
import { rowsNamedIn } from './named-rows.ts';
import { categoriesOf, cellsOf, cellsUnder, isSupported, rowsWith } from './row-tests.ts';
import type { RowChange, Update, Where } from './statement.ts';
import { withFlagsMeant, withStatusMeant } from './statuses.ts';

/** 6寸巴斯克 is a size and a name: the cells of one row which together are the whole of these words. */
function cellsSpelling(key: string, { columns, rows }: Table): Where | undefined {
  for (const row of rows) {
    const parts = columns.flatMap(({ name: column }, at) =>
      labelKey(row[at]) && key.includes(labelKey(row[at])) ? { column, is: '=' as const, value: String(row[at]) } : [],
    );
    const rest = parts.reduce((left, { value }) => left.replace(labelKey(value), ''), key);
    if (parts.length > 1 && /^的?$/.test(rest)) return parts;
  }
  return undefined;
}

/** For a value that its column lacks: the column that has it, the cell that it is part of, those that it is made of, or for a 0, the blanks. */
function located(condition: Where[number], table: Table): Where[number] | Where {
  const { column, is, value } = condition;
  if ((is !== '=' && is !== 'contains') || value === undefined) return condition;
  const key = labelKey(String(value));
  const cells = cellsUnder(table, column);
  const [part, second] = cells.filter((cell) => labelKey(cell).includes(key));
  if (cells.some((cell) => labelKey(cell) === key) || (is === 'contains' && part)) return condition;
  if (key === '0' && cells.includes('')) return { column, is: 'empty' };
  if (/^[\d.]*$/.test(key)) return condition;
  const other = table.columns.find((_, at) => cellsOf(table, at).some((cell) => labelKey(cell) === key));
  if (other) return { column: other.name, is: '=', value };
  return part && !second ? { column, is, value: part } : (cellsSpelling(key, table) ?? condition);
}

/**
 * A cell cannot have two values, so beside one that is there, one that is nowhere is a stray word of the request. Beside
 * words that the request gives, a number that neither it nor a column of text has is the model's count of the rows.
 */
function withoutContradiction(where: Where, table: Table, request: string): Where {
  const isCount = (one: Where[number]) =>
    /^\d+$/.test(String(one.value)) &&
    !givesNumber(request) &&
    table.columns.find(({ name }) => name === one.column)?.kind === 'text' &&
    where.some((other) => isSupported(other, request));
  const isFound = (one: Where[number]) => one.is === '=' && rowsWith(table, [one]).length > 0;
  return where.filter(
    (one) =>
      one.is !== '=' ||
      isFound(one) ||
      !(isCount(one) || where.some((other) => other.column === one.column && isFound(other))),
  );
}

/** Where the request names one row, nothing that it does not mention is needed to find it. */
function withoutGuesses(where: Where, table: Table, request: string): Where {
  const named = where.filter((one) => one.is === '=' && isSupported(one, request));
  const isOneRow = named.length > 0 && rowsWith(table, named).length === 1;
  return isOneRow ? where.filter((one) => isSupported(one, request)) : where;
}

/** Beside a test that the request gives, one for a name of which it says nothing is of the model's own listing. */
function withoutListings(where: Where, table: Table, request: string): Where {
  const isGiven = (one: Where[number]) => isSupported(one, request) || isMentioned(one.column, request);
  const categories = categoriesOf(table).map(({ column }) => column);
  const isName = ({ column, is }: Where[number]) =>
    is === '=' && !categories.includes(column) && table.columns.find(({ name }) => name === column)?.kind === 'text';
  return where.some(({ is, column }) => is === 'empty' && isMentioned(column, request))
    ? where.filter((one) => isGiven(one) || !isName(one))
    : where;
}

/** The clauses that hold an update's column or value. The others may be about another change. */
function clausesAbout({ column, value }: Update, request: string): string {
  const own = request
    .split(/[，。；,;\n]/)
    .filter((clause) => [column, String(value)].some((one) => isMentioned(one, clause)));
  return own.join(' ') || request;
}

/** An update that has lost a name which the request gives: whose rows they were or, with no condition at all, any. */
function withNamed(change: Update, given: Where, table: Table, request: string): Where {
  const where = [...given];
  for (const [at, { name: column, kind }] of table.columns.entries()) {
    const said = column === change.column ? request : given.length === 0 ? clausesAbout(change, request) : '';
    if (kind !== 'text' || !said || where.some((one) => one.column === column)) continue;
    const isOld = (cell: string) => labelKey(cell) !== labelKey(String(change.value)) && isMentioned(cell, said);
    const [value, second] = cellsOf(table, at).filter(isOld);
    const named = { column, is: '=', value } as const;
    if (value && !second && rowsWith(table, [...where, named]).length > 0) where.push(named);
  }
  return where;
}

/** Of "the black bags" the model may keep only the colour. A value that stands in the same clause narrows the rows. */
function withNeighbours(change: RowChange, where: Where, table: Table, request: string): Where {
  if (where.length === 0 || where.some(({ is }) => is !== '=') || rowsWith(table, where).length < 2) return where;
  const said = clausesIn(request)
    .filter((clause) => where.every((one) => isSupported(one, clause)))
    .join(' ');
  const others = table.columns.flatMap(({ name: column, kind }, at) => {
    const isFree =
      kind === 'text' &&
      !where.some((one) => one.column === column) &&
      (change.do !== 'update' || change.column !== column);
    const [value, second] = isFree ? cellsOf(table, at).filter((cell) => isMentioned(cell, said)) : [];
    return value && !second ? { column, is: '=' as const, value } : [];
  });
  return rowsWith(table, [...where, ...others]).length > 0 ? [...where, ...others] : where;
}

/** To overwrite every cell of one value, the request must speak of that value, or the model has found the rows by a guess. */
function isGuess(change: RowChange, request: string): boolean {
  const [only, second] = change.where ?? [];
  const isOwnColumn = change.do === 'update' && !change.formula && only?.is === '=' && only.column === change.column;
  return isOwnColumn && !second && !isSupported(only, request);
}

/** A request that names rows is about those, though the model's statement would reach all. */
function isTooWide(change: RowChange, { rows, columns }: Table, request: string): boolean {
  if (change.do !== 'update' || change.where?.length) return false;
  const isKey = (at: number) => columns[at]?.kind === 'text' && columns[at]?.name !== change.column;
  const said = clausesAbout(change, request);
  return rows.length > 1 && rows.some((row) => row.some((cell, at) => isKey(at) && isMentioned(cell, said)));
}

export function isDoneAlready(change: RowChange, table: Table): boolean {
  if (change.do !== 'update' || change.value === undefined || !change.where?.every(({ is }) => is === '='))
    return false;
  const { length } = rowsWith(table, change.where);
  return (
    length > 0 &&
    rowsWith(table, [...change.where, { column: change.column, is: '=', value: change.value }]).length === length
  );
}

/** Rows that the model found by a figure or a name of which the request says nothing are found by their status instead. */
async function withoutInventions(step: Step, changes: RowChange[], table: Table, request: string) {
  const categories = categoriesOf(table);
  const isInvented = (one: Where[number]) =>
    one.value !== undefined &&
    !isSupported(one, request) &&
    !isMentioned(one.column, request) &&
    !categories.some(({ column }) => column === one.column) &&
    table.columns.find(({ name }) => name === one.column)?.kind !== 'date' &&
    !(request.match(/\d+(?:\.\d+)?/g) ?? []).some((figure) => Number(figure) === Number(one.value));
  const [first] = changes;
  if (!first || !changes.every(({ where }) => where?.length && where.every(isInvented))) return changes;
  // The request calls a row by one of its cells, and the model by another.
  const named = rowsNamedIn(request, table).map(({ row }) => table.rows[row]);
  const isOfNamed = ({ where = [] }: RowChange) => {
    const [row, second] = rowsWith(table, where);
    // 老裴 is the one row whose name starts with 裴.
    const [surname] = /^\p{sc=Han}(?=\p{sc=Han}{1,2}$)/u.exec(String(where[0]?.value)) ?? [];
    const isCalled =
      surname &&
      request.includes(surname) &&
      table.rows.filter((one) => one.some((cell) => String(cell).startsWith(surname))).length === 1;
    return row && !second && (named.includes(row) || (isCalled && named.length === 0));
  };
  if (changes.every(isOfNamed)) return changes;
  // Rows that are all blank where the value goes are the model's listing of the blanks.
  const isBlankIn = ({ where = [] }: RowChange, name: string) => {
    const [rows, at] = [rowsWith(table, where), table.columns.findIndex((one) => one.name === name)];
    return rows.length > 0 && rows.every((row) => labelKey(row[at]) === '');
  };
  if (
    first.do === 'update' &&
    !first.formula &&
    changes.every((one) => isBlankIn(one, first.column)) &&
    (await asksFor({ ...step, request }, 'blanks'))
  )
    return [{ ...first, where: [{ column: first.column, is: 'empty' as const }] }];
  // The rows of one old value, which the request gives, may have been listed by their names.
  if (first.do === 'update') {
    const at = table.columns.findIndex(({ name }) => name === first.column);
    const [old, rival] = new Set(changes.flatMap(({ where = [] }) => rowsWith(table, where).map((row) => row[at])));
    if (typeof old === 'string' && rival === undefined && old !== first.value && isMentioned(old, request))
      return [{ ...first, where: [{ column: first.column, is: '=' as const, value: old }] }];
  }
  const others = categories.filter(({ column }) => first.do !== 'update' || column !== first.column);
  const values = [...new Set(others.flatMap((category) => category.values))];
  const [spoken, rival] = values.filter((one) => overlap(one, request) > 0);
  const value = (spoken && !rival) || values.length === 0 ? spoken : await valueMeant(step, values, request);
  const column = others.find((category) => value && category.values.includes(value))?.column;
  return column ? [{ ...first, where: [{ column, is: '=' as const, value }] }] : [];
}

/** Rows that the model found by categories which the request does not give must also be of the one that it does. */
function withCategorySpoken(step: Step, changes: RowChange[], table: Table, request: string): RowChange[] {
  const [first] = changes;
  const tests = changes.flatMap(({ where = [] }) => where);
  const categories = categoriesOf(table);
  const isUngiven = (one: Where[number]) =>
    one.is === '=' && !isSupported(one, request) && categories.some(({ column }) => column === one.column);
  if (!first || tests.length === 0 || !tests.every(isUngiven)) return changes;
  const [spoken, rival] = categories.flatMap(({ column, values }) =>
    values.flatMap((value) => (overlap(value, request) >= 0.5 ? { column, is: '=' as const, value } : [])),
  );
  const isTaken = tests.some(({ column }) => column === spoken?.column);
  if (!spoken || rival || isTaken || (first.do === 'update' && first.column === spoken.column)) return changes;
  // The model's tests may be for words of the request, as Saturday is for "the weekend's", unless those name the table.
  const title = labelKey(`${table.name} ${step.facts.likely[0]?.path ?? ''}`);
  const own = keyTerms(request).reduce(
    (rest, term) => (title.includes(term) ? rest.replaceAll(term, ' ') : rest),
    request,
  );
  const isEcho = ({ value }: Where[number]) => [...String(value)].some((sign) => own.includes(sign));
  return tests.some(isEcho)
    ? changes.map((change) => ({ ...change, where: [...(change.where ?? []), spoken] }))
    : [{ ...first, where: [spoken] }];
}

/** Beside another test, one for a blank in a column that has none, and of which the request says nothing, is the model's own. */
function withoutIdleBlank(where: Where, table: Table, request: string): Where {
  const isIdle = ({ is, column }: Where[number]) =>
    is === 'empty' && overlap(column, request) === 0 && !cellsUnder(table, column).includes('');
  return where.every(isIdle) ? where : where.filter((one) => !isIdle(one));
}

/** Of several sets of rows, those go that the request speaks of only to say that they stay. */
async function withoutSpared(step: Step, changes: RowChange[], request: string): Promise<RowChange[]> {
  const clausesOf = ({ where = [] }: RowChange) =>
    clausesIn(request).filter((clause) => where.some((one) => one.is === '=' && isSupported(one, clause)));
  if (new Set(changes.map((change) => clausesOf(change).join())).size < 2) return changes;
  const kept = [];
  for (const change of changes) {
    const [clause, second] = clausesOf(change);
    if (!clause || second || !(await saysToLeave({ ...step, request }, clause))) kept.push(change);
  }
  return kept;
}

/** A formula needs its column or a figure in the request. Beside a value that the request gives, a figure that it does not is made up. */
function withoutMadeUpFigures(changes: RowChange[], request: string): RowChange[] {
  const figures = figuresIn(request);
  const isGiven = (change: RowChange) => change.do === 'update' && isMentioned(String(change.value), request);
  const isMadeUp = (change: RowChange) => {
    if (change.do !== 'update' || overlap(change.column, request) > 0) return false;
    if (change.formula) return figures.length === 0 && !/\d/.test(change.formula);
    return /^[\d.]+$/.test(String(change.value)) && !figures.includes(Number(change.value)) && changes.some(isGiven);
  };
  return changes.filter((change) => !isMadeUp(change));
}

/** Beside a figure, the model may set the very words by which the request tells one of the rows from the others. */
function withSettingAsTest(changes: RowChange[], table: Table): RowChange[] {
  const testOf = (change: RowChange): Where =>
    change.do === 'update' && /\p{L}/u.test(String(change.value ?? ''))
      ? [{ column: change.column, is: '=', value: change.value }]
      : [];
  const picksRow = (change: RowChange) => {
    const { where = [] } = change;
    const isBesideFigure = changes.some(
      (other) =>
        other.do === 'update' && testOf(other).length === 0 && JSON.stringify(other.where) === JSON.stringify(where),
    );
    return (
      isBesideFigure &&
      where.length > 0 &&
      rowsWith(table, where).length > 1 &&
      rowsWith(table, [...where, ...testOf(change)]).length === 1
    );
  };
  const test = changes.find(picksRow);
  if (!test) return changes;
  return changes.flatMap((one) => (one === test ? [] : { ...one, where: [...(one.where ?? []), ...testOf(test)] }));
}

/** "Col, and the one on plot 4" are two rows, and the model may ask for both of each. */
function asSeveralRows(changes: RowChange[], table: Table, request: string): RowChange[] {
  const [first, second] = changes;
  const tests = changes.flatMap(({ where = [] }) => where);
  const findsNone = ({ where = [] }: RowChange) => where.length > 1 && rowsWith(table, where).length === 0;
  if (first?.do !== 'update' || first.formula || !second || !changes.every(findsNone)) return changes;
  const isAlike = (one: RowChange) => one.do === 'update' && one.column === first.column && one.value === first.value;
  const keys = rowsNamedIn(request, table).map(({ key }) => key);
  const isKey = (test: Where[number]) =>
    test.is === '=' &&
    rowsWith(table, [test]).length === 1 &&
    (keys.includes(String(test.value)) || figuresIn(request).includes(Number(test.value)));
  return changes.every(isAlike) && tests.some(isKey)
    ? tests.filter(isKey).map((test) => ({ ...first, where: [test] }))
    : changes;
}

/** The model may tell one of like rows by its old figure, which the request does not give. A cell that it does give, as 两米 does 2米, decides. */
function withoutOldFigure(change: RowChange, where: Where, table: Table, request: string): Where {
  const isOld = (one: Where[number]) =>
    change.do === 'update' &&
    one.column === change.column &&
    one.is === '=' &&
    /^[\d.]+$/.test(String(one.value)) &&
    !isSupported(one, request);
  const rest = where.filter((one) => !isOld(one));
  if (rest.length === 0 || rest.length === where.length) return where;
  const inDigits = request.replace(/(?!一下)[一二两三四五六七八九十]+/g, (numeral) => String(numberOf(numeral)));
  const narrowed = withNeighbours(change, rest, table, `${request}，${inDigits}`);
  const [rows, figures] = [rowsWith(table, narrowed), figuresIn(inDigits)];
  const sizes = table.columns.flatMap(({ name: column, unit }, at) =>
    rows.flatMap((row) =>
      unit && figures.includes(Number(row[at])) ? { column, is: '=' as const, value: String(row[at]) } : [],
    ),
  );
  const meant = sizes.length === 1 ? [...narrowed, ...sizes] : narrowed;
  return rowsWith(table, meant).length === 1 ? meant : where;
}

/** A request that names one row, and not to spare it, does not delete others in its stead. */
async function deletesOthers(step: Step, change: RowChange, table: Table, request: string): Promise<boolean> {
  if (change.do !== 'delete_rows' || !change.where?.some(({ is }) => is === '!=')) return false;
  const [named, second] = rowsNamedIn(request, table);
  if (!named || second || change.where.some(({ value }) => overlap(String(value), named.key) > 0)) return false;
  const clause = clausesIn(request).find((one) => overlap(named.key, one) > 0) ?? request;
  return !(await saysToLeave({ ...step, request }, clause));
}

/** None where the rows cannot be told. Of several sets of rows, those go that have less in the request than another. */
export async function grounded({ step, request }: Form, written: RowChange[], table: Table): Promise<TableChange[]> {
  const found = written.map((change) => ({
    ...change,
    where:
      change.where &&
      withoutContradiction(
        change.where.flatMap((one) => located(one, table)),
        table,
        request,
      ),
  }));
  const given = withoutMadeUpFigures(
    await withoutSpared(step, withSettingAsTest(asSeveralRows(found, table, request), table), request),
    request,
  );
  const changes: RowChange[] = [];
  for (const one of await withoutInventions(step, withCategorySpoken(step, given, table, request), table, request)) {
    const flagged = await withFlagsMeant({ ...step, request }, one, table);
    changes.push(given.length === 1 ? await withStatusMeant({ ...step, request }, flagged, table) : flagged);
  }
  const supportOf = ({ where = [] }: RowChange) => where.filter((one) => isSupported(one, request)).length;
  const most = Math.max(...changes.map(supportOf));
  const kept = changes
    .filter((change) => supportOf(change) === most)
    .map((change) => {
      if (!change.where) return change;
      const held = withoutListings(
        withoutGuesses(withoutIdleBlank(change.where, table, request), table, request),
        table,
        request,
      );
      const where = withNeighbours(change, withoutOldFigure(change, held, table, request), table, request);
      return { ...change, where: change.do === 'update' ? withNamed(change, where, table, request) : where };
    });
  if (kept.some((change) => isGuess(change, request) || isTooWide(change, table, request))) return [];
  const isOfOneRow = new Set(kept.map(({ where }) => JSON.stringify(where))).size === 1;
  for (const change of kept) {
    if (await deletesOthers(step, change, table, request)) return [];
    const [row, second] = change.where?.every(({ is }) => is === '=') ? rowsWith(table, change.where) : [];
    if (change.where && row && !second && isOfOneRow)
      change.where = await withRowMeant({ ...step, request }, change.where, row, table);
  }
  // A cell that is right already would fail the whole job.
  const distinct = [...new Map(kept.map((change) => [JSON.stringify(change), change])).values()];
  const needed = distinct.filter((change) => !isDoneAlready(change, table));
  return needed.length > 0 ? needed : kept;
}
