/** Gets from a request to a query's result. The model drafts the query, and code holds it to the sort of result that is wanted. */
import { clausesIn, figuresIn, KohanaError, overlap, type Step } from '@kohana/core';
import { type Answer, queryTables, type SqlTable } from '@kohana/documents/sql';
import { type Cell, isAmount } from '@kohana/documents/tables';
import { asksFor, asksForRepeats, useOf } from './asks.ts';
import { caveatOf, testsNamedIn, withEarlierValues, withValuesMeant } from './conditions.ts';
import { type QueryForm, queryGrammar, tablesAlike } from './grammar.ts';
import { queriesLike } from './like-queries.ts';
import { joinsNothing, lackingQuery, linkOf, needsBoth } from './links.ts';
import prompt from './prompts/query.json' with { type: 'json' };
import { debtorsOf, listingOf, topOf, totalOf, withoutColumn } from './query-kin.ts';
import { groupingsNamed, parsed, written } from './query-parts.ts';
import { repaired, usesColumnTwice } from './query-repair.ts';
import { type QueryView, viewOf } from './query-view.ts';
import { keyClause, repeatsQuery } from './repeats.ts';
import { lookedOver } from './second-look.ts';
import { gapOf, shareOf } from './two-figures.ts';
import { type Sort, sortOf, sortWanted } from './wanted.ts';

export const ROWS_SHOWN = 100;
const MOST_NAMED = 12;
const MAY_BE_SUM = 0.2;

type Draft = ReturnType<typeof repaired>;
type Result = Answer & { caveat?: string; named?: Cell[]; repeatsBy?: number; isRanking?: boolean };

/** A column of the only table that the request names, and whose values recur. */
function groupingIn(request: string, [table, second]: SqlTable[]): string | undefined {
  return table && !second ? groupingsNamed(table, request)[0]?.name : undefined;
}

function badQuery(error: unknown): KohanaError {
  if (error instanceof KohanaError && error.code === 'BAD_QUERY') return error;
  throw error;
}

function lacksColumn(name: string, tables: SqlTable[]): KohanaError {
  const files = [...new Set(tables.map(({ file }) => file))].join(', ');
  return new KohanaError('BAD_QUERY', {
    zh: `没有找到「${name}」：看了 ${files}，里面没有这一项。`,
    en: `I could not find “${name}”: I looked in ${files}, which has no such column.`,
  });
}

class Querying {
  private use: QueryForm['use'] = 'one';
  private wanted: Sort | undefined;
  /** A figure that is not part of a table's name is a condition, which only the model can write. */
  private readonly isPlain: boolean;

  constructor(
    private readonly step: Step,
    private readonly tables: SqlTable[],
    private readonly view: QueryView,
    private readonly mostRows: number,
  ) {
    const titles = figuresIn(tables.map(({ file, source }) => `${file} ${source.sheet}`).join(' '));
    this.isPlain = (view.said.match(/\d+/g) ?? []).every((figure) => titles.includes(Number(figure)));
  }

  private get isSaved(): boolean {
    return this.mostRows > ROWS_SHOWN;
  }

  private get isUnspoken(): boolean {
    const facts = this.step.facts.files.filter(({ path }) => this.tables.some(({ file }) => file === path));
    return !this.view.earlier && facts.length > 0 && facts.every(({ words }) => words < 1);
  }

  private get withEarlier(): Step {
    return { ...this.step, request: `${this.view.earlier} ${this.step.request}`.trim() };
  }

  private run(sql: string): Promise<Answer> {
    const { language, signal } = this.step.turn;
    return queryTables(this.tables, sql, { language, signal, mostRows: this.mostRows });
  }

  private async write(form: QueryForm, fault = ''): Promise<Draft> {
    const { shown, said, question } = this.view;
    const { text } = await this.step.complete({ ...prompt, nearest: queriesLike(question) }, question + fault, {
      replyStart: 'SELECT',
      constraint: { grammar: queryGrammar(shown, said, { ...form, use: this.use }) },
      maxOutput: 200,
    });
    return repaired(text, shown, said, this.isSaved);
  }

  private lookedOver(sql: string): Promise<string> {
    return lookedOver({ ...this.step, request: this.view.said.trim() }, sql, this.tables);
  }

  private async repeats(): Promise<Result | undefined> {
    const [only, other] = this.tables;
    const found =
      only && !other && this.isPlain && repeatsQuery(only, await keyClause(this.step, only, this.view.said));
    return found ? { ...(await this.run(found.sql)), repeatsBy: found.by } : undefined;
  }

  private async lacking(): Promise<Result | undefined> {
    const sql = this.isPlain && lackingQuery(this.view.shown, this.view.said);
    return sql ? this.run(sql) : undefined;
  }

  /** The sorts of result that code queries for by itself. */
  private async byCode(sql: string): Promise<Result | undefined> {
    if (this.wanted === 'repeats') return this.repeats();
    const compare = this.wanted === 'share' ? shareOf : this.wanted === 'gap' ? gapOf : undefined;
    return compare?.({
      sql: await this.lookedOver(sql),
      tables: this.tables,
      request: this.view.said,
      language: this.step.turn.language,
      run: (one) => this.run(one),
    });
  }

  /** The form in which a query is written again, where it is for another sort of result. */
  private async formInPlaceOf(sql: string): Promise<QueryForm | undefined> {
    const { step, wanted, view } = this;
    if (wanted === 'each' && !sql.includes(' GROUP BY ')) return { ending: wanted };
    if (wanted === 'top' && sortOf(sql) !== 'top') return { ending: wanted };
    const hasAmount = view.shown.some(({ columns }) => columns.some((one) => one.isNumeric && isAmount(one.source)));
    if (wanted === 'total' && hasAmount && sortOf(sql) === 'count') return { sum: {} };
    // Asked for a total, the model may copy the example that finds repeats.
    const isCopy = / HAVING COUNT\(\S+\) > 1;$/.test(sql) && step.label === 'calculate';
    return isCopy && !(await asksFor(step, 'repeats')) && (await asksFor(step, 'total')) ? { sum: {} } : undefined;
  }

  private async ofSortWanted(draft: Draft): Promise<Draft> {
    const { shown, said } = this.view;
    const query = parsed(draft.sql);
    // Before a total too, the model may copy the test that finds repeats.
    const tests = query.tests.filter((test) => !/ HAVING COUNT\(\S+\) > 1\)$/.test(test));
    if (tests.length < query.tests.length && this.wanted === 'total' && !(await asksFor(this.step, 'repeats')))
      return { ...draft, sql: written({ ...query, tests }) };
    // A list of figures becomes their totals, where the request names the column to group them by.
    for (const table of this.wanted === 'each' && sortOf(draft.sql) === 'rows' ? shown : []) {
      const by = groupingIn(said, [table]);
      const sql = by && totalOf(draft.sql, [table], `${table.name}.${by}`);
      if (sql) return { ...draft, sql };
    }
    // Made to write a ranking anew, the model adds conditions of its own.
    const top = this.wanted === 'top' && sortOf(draft.sql) === 'each' && topOf(draft.sql);
    const form = await this.formInPlaceOf(draft.sql);
    const second = form && (await this.write(form));
    const hasOwn = (sql: string) =>
      sql.includes(' HAVING ') || parsed(sql).tests.some((test) => test.includes('(SELECT '));
    if (top && second && hasOwn(second.sql)) return { ...draft, sql: top };
    return second && !usesColumnTwice(second.sql, this.tables) ? second : draft;
  }

  /** A few rows that were counted are named too, and a list of figures is begun again as a sum where that was wanted. */
  private async summed(sql: string, mayCopy: boolean): Promise<Result> {
    const { step, tables, view } = this;
    const answer = await this.run(sql);
    const listing = Number(answer.rows[0]?.[0]) <= MOST_NAMED && listingOf(sql, tables);
    if (listing) return { ...answer, named: (await this.run(listing)).rows.flat() };
    const hasClauses = clausesIn(step.request).length > 1;
    const debtors = hasClauses && debtorsOf(sql, tables);
    const named = debtors ? (await this.run(debtors)).rows.flat() : [];
    if (named.length > 0 && named.length <= MOST_NAMED) return { ...answer, named };
    const isList = answer.rows.length > 1 && !/ (?:GROUP|ORDER|LIMIT) /.test(sql);
    const isOfTotal = this.wanted === 'total';
    const readsAsSum =
      step.probabilityOf('calculate') >= MAY_BE_SUM || step.label === 'calculate' || view.earlier !== '';
    if (!(readsAsSum || isOfTotal) || !isList || !answer.rows[0]?.some((cell) => typeof cell === 'number'))
      return answer;
    // The list may be wanted as well, and its total is then given under it.
    if (!readsAsSum && hasClauses && !/^SELECT [^ ]*, \(?\d+ - /.test(sql) && (await asksFor(step, 'addedUp')))
      return answer;
    const by =
      this.use === 'one' && !sql.includes(' WHERE ') && !isOfTotal ? groupingIn(step.request, view.shown) : undefined;
    if (!by && !isOfTotal && !(await asksFor(this.withEarlier, 'total'))) return answer;
    const total = totalOf(sql, tables, by);
    return total ? this.summed(total, mayCopy) : this.run((await this.write({ mayCopy, sum: { by } })).sql);
  }

  /** A query that fails is sent back once with the reason, which the answer then gives too. */
  private async withOneRetry({ sql, unknown }: Draft): Promise<Result> {
    const { language } = this.step.turn;
    const caveats = unknown.map((one) => caveatOf(one, language));
    try {
      return { ...(await this.summed(sql, true)), caveat: caveats.join(' '), isRanking: sql.includes(' LIMIT ') };
    } catch (thrown) {
      const error = badQuery(thrown);
      const caveat = [...caveats, error.localized[language]].join(' ');
      const [, missing = ''] = /no such column: ([^\s.]+)/.exec(error.message) ?? [];
      const isNowhere = this.tables.every(({ columns }) => columns.every(({ label }) => overlap(missing, label) === 0));
      const shorter = isNowhere && withoutColumn(sql, missing);
      const found = shorter && (await this.summed(await this.lookedOver(shorter), true).catch(badQuery));
      if (found && 'rows' in found && found.rows.length > 0) return { ...found, caveat };
      // What the request itself asks for is in no column, and the tables have no word of it. A second guess would be of something else.
      if (isNowhere && missing && overlap(missing, this.view.said) === 1 && this.isUnspoken)
        throw lacksColumn(missing, this.tables);
      const fault = `\nWrong: ${sql}\n${error.message}\nLeave out any condition that the request does not give.`;
      // The column that it missed may be in the other table.
      const [one, other] = this.tables;
      if (this.use === 'one' && one && other && linkOf(one, other)) this.use = 'join';
      const second = await this.write(this.wanted === 'top' ? { ending: 'top' } : {}, fault);
      if (usesColumnTwice(second.sql, this.tables)) throw error;
      const result = await this.summed(second.sql, false);
      // That a second guess finds nothing does not show that there is nothing.
      if (result.rows.length === 0) throw error;
      return { ...result, caveat };
    }
  }

  async result(readsLikeDedupe: boolean): Promise<Result> {
    const { step, tables, view } = this;
    const [only, other] = tables;
    const meant = await useOf(this.withEarlier, view.shown);
    const repeats = !other && this.isPlain && (await asksForRepeats(step, readsLikeDedupe)) && (await this.repeats());
    const known = repeats || (meant === 'lacking' && (await this.lacking()));
    if (known) return known;
    this.use = meant === 'lacking' ? 'one' : meant === 'one' && needsBoth(step, view.shown) ? 'join' : meant;
    let draft = await this.write({ mayCopy: true });
    // The model that makes up a column of dates needs the ones that it was not shown.
    if (view.hidden.some((name) => draft.sql.includes(` ${name} `)))
      return new Querying(step, tables, await viewOf(step, tables, true), this.mostRows).result(readsLikeDedupe);
    if (joinsNothing(draft.sql, tables)) {
      this.use = tablesAlike(tables).length > 1 ? 'stack' : 'one';
      draft = await this.write({ mayCopy: true });
    }
    // A result that is to be saved is of whole rows, and a follow-up says too little by itself.
    if (!view.earlier && !this.isSaved) this.wanted = await sortWanted(step, draft.sql);
    const computed = await this.byCode(draft.sql);
    if (computed) return computed;
    draft = await this.ofSortWanted(draft);
    if (view.earlier) draft.sql = withEarlierValues(draft.sql, view.shown, view.earlier);
    const sql = await this.lookedOver(withValuesMeant(draft.sql, view.meant, view.said));
    const seeksLacking = meant !== 'lacking' && / NOT IN \(SELECT | LEFT JOIN .* IS NULL/.test(sql);
    // Grouped by every column that it shows, a query misses the entries that differ in one.
    const seeksRepeats =
      only && / GROUP BY \S+, .* HAVING COUNT\(\*\) > 1;$/.test(sql) && testsNamedIn(only, view.said).length === 0;
    const rebuilt = (seeksLacking && (await this.lacking())) || (seeksRepeats && (await this.repeats()));
    return rebuilt || this.withOneRetry({ ...draft, sql });
  }
}

export async function query(
  step: Step,
  tables: SqlTable[],
  mostRows: number,
  readsLikeDedupe = false,
): Promise<Result> {
  return new Querying(step, tables, await viewOf(step, tables), mostRows).result(readsLikeDedupe);
}
