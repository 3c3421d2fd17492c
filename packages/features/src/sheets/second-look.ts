/** A second look at a query's groups, order and flags, with only the request in view. */

import { clip, likeliest, overlap, type Step, shortened } from '@kohana/core';
import type { SqlTable } from '@kohana/documents/sql';
import { isMentioned } from '@kohana/documents/tables';
import { MOST_STATUSES } from './asks.ts';
import { flagMeant, statusMeant } from './flags.ts';
import { UNMENTIONED } from './form.ts';
import { quoted } from './grammar.ts';
import { clauseNaming } from './own-clause.ts';
import asksPrompt from './prompts/asks.json' with { type: 'json' };
import extremePrompt from './prompts/extreme.json' with { type: 'json' };
import prompt from './prompts/group.json' with { type: 'json' };
import { cellsOf, groupCount, mainOf, parsed, written } from './query-parts.ts';

const SURE_OF_EXTREME = 0.9;
const SURE_OF_BOTH = 0.75;
const PERIOD = 0.4;

/** A total for each pair of values adds nothing up where each pair has one row, so only one of the columns is meant. */
async function regrouped(step: Step, sql: string, tables: SqlTable[]): Promise<string> {
  const query = parsed(sql);
  const [clause = '', listed = ''] = / GROUP BY ([^\s,]+(?:, [^\s,]+)+)(?= [A-Z]|$)/.exec(query.rest) ?? [];
  const names = listed.split(', ');
  const table = mainOf(query, tables);
  const keys = names.flatMap((name) => table?.columns.find((column) => column.name === name) ?? []);
  if (!table || keys.length < Math.max(2, names.length) || !/\b(?:SUM|AVG)\(/.test(query.items.join())) return sql;
  const { rows } = table.source;
  // Beside a name that is in one row only, the other column is just shown with it.
  const isName = (key: (typeof keys)[number]) => key.source.kind === 'text' && !/\d/.test(String(key.valueIn(0)));
  const isShownBeside = keys.some(
    (key) =>
      groupCount(table, [key]) === rows.length &&
      ((isName(key) && keys.length === 2) || overlap(key.label, step.request) > 0),
  );
  const isFineRanking = keys.length > 2 && query.rest.includes(' LIMIT ');
  if ((groupCount(table, keys) < rows.length && !isFineRanking) || isShownBeside) return sql;
  // The period that is added up over is spoken of too, and draws the model to it.
  const priors = keys.map(({ valueIn }) => (/\d/.test(String(valueIn(0))) ? PERIOD : 1));
  // A column's name may say less than its cells do of what it holds.
  const shown = keys.map(
    ({ name }) => `${name} (${clip([...new Set(cellsOf(tables, name))].slice(0, 2).join(', '), 40)})`,
  );
  const question = `Request: ${shortened(step.request)}\nOne figure for each ${shown.join(', or for each ')}?`;
  const { item: kept } = likeliest(names, await step.choose(prompt, question, names), priors);
  const dropped = names.filter((name) => name !== kept);
  if (dropped.some((name) => query.rest.includes(`ORDER BY ${name}`))) return sql;
  return written({
    ...query,
    items: query.items.filter((item) => !dropped.includes(item)),
    rest: query.rest.replace(clause, () => ` GROUP BY ${kept}`),
  });
}

/** For "the slowest" the model takes the fewest hours. */
async function reordered(step: Step, sql: string, tables: SqlTable[]): Promise<string> {
  const query = parsed(sql);
  const [order, key = '', direction] = / ORDER BY (\S+)( DESC| ASC)?(?= LIMIT )/.exec(query.rest) ?? [];
  const ranked = query.items.find((item) => item.endsWith(` AS ${key}`)) ?? key;
  const [column, second] =
    mainOf(query, tables)?.columns.filter(({ name, isNumeric }) => isNumeric && ranked.split(/[ ()]/).includes(name)) ??
    [];
  if (!order || !column || second || / [-+*/] /.test(ranked)) return sql;
  const request = query.tests.length > 0 ? clauseNaming(column.label, step.request) : step.request;
  const weights = await step.choose(extremePrompt, `${shortened(request)}\n${column.label}:`, ['high', 'low']);
  const [isFalling, against] = direction === ' DESC' ? [true, weights[1]] : [false, weights[0]];
  if ((against ?? 0) < SURE_OF_EXTREME) return sql;
  return written({ ...query, rest: query.rest.replace(order, () => ` ORDER BY ${key}${isFalling ? '' : ' DESC'}`) });
}

/** For marks weighted by credits the model writes the mean of their products. */
async function reweighted(step: Step, sql: string): Promise<string> {
  const query = parsed(sql);
  const [mean, ...factors] = /AVG\((\S+) \* ([^\s()]+)\)/.exec(query.items.join(', ')) ?? [];
  if (!mean) return sql;
  const choices = [...factors, 'none'];
  const priors = choices.map((one) => (one === 'none' || isMentioned(one, step.request) ? 1 : UNMENTIONED));
  const question = `Request: ${shortened(step.request)}\nBy which is the average weighted: ${factors.join(', ')}, or none?`;
  const { item: weight } = likeliest(choices, await step.choose(asksPrompt, question, choices), priors);
  if (weight === 'none') return sql;
  const weighted = `SUM(${factors.join(' * ')}) / SUM(${weight})`;
  return sql.replaceAll(mean, () => weighted);
}

async function reflagged(step: Step, sql: string, tables: SqlTable[]): Promise<string> {
  const query = parsed(sql);
  const tests = [];
  for (const test of query.tests) {
    const [, name = '', value = ''] = /^(\S+) = '([^']*)'$/.exec(test) ?? [];
    const other = name && (await flagMeant(step, name.replace(/.*\./, ''), value, cellsOf(tables, name)));
    tests.push(other ? `${name} = '${other}'` : test);
  }
  return written({ ...query, tests });
}

/** A test that leaves out a word which no cell has, as 挂 for 不及格, leaves out nothing. The model picks the cells' word for it. */
async function withValuesLeftOut(step: Step, sql: string, tables: SqlTable[]): Promise<string> {
  const query = parsed(sql);
  const tests = [];
  for (const test of query.tests) {
    const [, name = '', word = ''] = /^(\S+) != '([^']+)'$/.exec(test) ?? [];
    const values = [...new Set(cellsOf(tables, name))];
    const others = values.filter((value) => !query.tests.includes(`${name} != ${quoted(value)}`));
    const isIdle = word && !values.includes(word) && others.length > 1 && values.length <= MOST_STATUSES;
    const meant = isIdle && step.request.includes(word) && (await statusMeant({ ...step, request: word }, others));
    tests.push(meant ? `${name} != ${quoted(meant)}` : test);
  }
  return written({ ...query, tests });
}

/** Beside "not handed in" the model tests for "not paid" too, in a column of which the request says nothing. */
async function withoutLikeTest(step: Step, sql: string): Promise<string> {
  const query = parsed(sql);
  const tests = query.tests.map((test) => /^(\S+) = '([^']+)'$/.exec(test)?.slice(1) ?? []);
  const [own = [], other = []] = tests.toSorted(
    ([a = ''], [b = '']) => Number(isMentioned(b, step.request)) - Number(isMentioned(a, step.request)),
  );
  const [[named = '', value = ''], [name = '', like = '']] = [own, other];
  const isLike = tests.length === 2 && value !== '' && value[0] === like[0] && isMentioned(named, step.request);
  if (!isLike || overlap(`${name} ${like}`, step.request) > 0) return sql;
  const question = `Request: ${shortened(step.request)}\nDoes it ask about ${name} as well as ${named}?`;
  const [yes = 0] = await step.choose(asksPrompt, question, ['yes', 'no']);
  return yes < SURE_OF_BOTH ? written({ ...query, tests: [`${named} = '${value}'`] }) : sql;
}

export async function lookedOver(step: Step, sql: string, tables: SqlTable[]): Promise<string> {
  let mended = sql;
  for (const look of [regrouped, reweighted, reordered, reflagged, withValuesLeftOut, withoutLikeTest])
    mended = await look(step, mended, tables);
  return mended;
}
