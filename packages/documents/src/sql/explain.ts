// Says in plain words what a query counts, from the query itself, so that a misunderstanding can be seen.
import type { Language } from '@kohana/core';
import { clauseOf, type Token, wordOf } from './statement.ts';

type Words = [zh: string, en: string];

const CALLS: Record<string, Words> = {
  SUM: ['$1的合计', 'total $1'],
  TOTAL: ['$1的合计', 'total $1'],
  AVG: ['$1的平均', 'average $1'],
  MAX: ['$1的最大值', 'highest $1'],
  MIN: ['$1的最小值', 'lowest $1'],
  COUNT: ['$1的个数', 'number of $1'],
};
const PHRASES: [RegExp, ...Words][] = [
  [/COUNT \( \* \)/g, '行数', 'number of rows'],
  [/STRFTIME \( '%(?:Y-%)?m' , (\S+) \)/g, '$1的月份', 'month of $1'],
  [/STRFTIME \( '%Y' , (\S+) \)/g, '$1的年份', 'year of $1'],
  [/DISTINCT /g, '不重复的', 'different '],
  [/IS NOT NULL/g, '不为空', 'is filled in'],
  [/IS NULL/g, '为空', 'is empty'],
  [/NOT LIKE '%([^']*)%'/g, "不包含 '$1'", "does not contain '$1'"],
  [/LIKE '%([^']*)%'/g, "包含 '$1'", "contains '$1'"],
  [/LIKE '([^']*?)-?%'/g, "以 '$1' 开头", "starts with '$1'"],
  [/SELECT \* FROM (\S+)/g, '$1', '$1'],
  [/UNION ALL/g, '连同', 'together with'],
  [/SELECT (.+?) FROM (\S+)/g, '$2 的 $1', '$1 of $2'],
  [/BETWEEN (\S+) AND (\S+)/g, '在 $1 到 $2 之间', 'is from $1 to $2'],
  [/\bNOT IN\b/g, '不属于', 'is not among'],
  [/\bIN\b/g, '属于', 'is among'],
  [/\b(?:LEFT |INNER )?JOIN\b/g, '对照', 'matched with'],
  [/\b(?:WHERE|ON)\b/g, '其中', 'where'],
  [/\bAND\b/g, '且', 'and'],
  [/\bOR\b/g, '或', 'or'],
  [/\bDESC\b/g, '从大到小', 'from the highest'],
  [/\bASC\b/g, '从小到大', 'from the lowest'],
  [/!=|<>/g, '≠', '≠'],
  [/^\*$/g, '整行', 'whole rows'],
  [/ \* /g, ' × ', ' × '],
];
const CLAUSES: [string, ...Words][] = [
  ['SELECT', '$1', '$1'],
  ['WHERE', '只算 $1 的行', 'only where $1'],
  ['GROUP', '按 $1 分组', 'for each $1'],
  ['HAVING', '只留 $1 的组', 'only groups where $1'],
  ['ORDER', '按 $1 排序', 'ordered by $1'],
  ['OFFSET', '跳过前 $1 个', 'skipping the first $1'],
  ['LIMIT', '取前 $1 个', 'the first $1'],
];

export function inWords(tokens: Token[], language: Language): string {
  const pick = language === 'zh' ? 0 : 1;
  // Names are put in last, so that none is taken for a keyword.
  const names: string[] = [];
  const isAlias = (at: number) => [tokens[at], tokens[at - 1]].some((token) => wordOf(token) === 'AS');
  const words = tokens.flatMap((token, at) => {
    // Two tables' columns of one name are told apart by their tables.
    const ownerAt = (place: number) => (tokens[place - 1]?.text === '.' ? tokens[place - 2]?.table : undefined);
    const owner = ownerAt(at);
    const isTwin =
      owner && tokens.some(({ text }, other) => text === token.text && (ownerAt(other) ?? owner) !== owner);
    const name = token.column ? `${isTwin ? `${owner.name} ` : ''}${token.column.label}` : token.table?.label;
    if (isAlias(at) || token.text === '.' || tokens[at + 1]?.text === '.') return [];
    if (name) return `\0${names.push(name) - 1}\0`;
    return token.text.startsWith("'") || !/^[a-z]+$/i.test(token.text) ? token.text : wordOf(token);
  });
  let text = PHRASES.reduce((said, [pattern, ...phrase]) => said.replace(pattern, phrase[pick]), words.join(' '));
  for (const [call, phrase] of Object.entries(CALLS))
    text = text.replace(new RegExp(`\\b${call} \\( ([^()]+) \\)`, 'g'), phrase[pick]);
  return text
    .replace(/ROUND \( ([^()]+) , \d+ \)/g, '$1')
    .replace(/\( | \)| ,/g, (sign) => sign.trim())
    .replace(/\0(\d+)\0/g, (_, at) => names[Number(at)] ?? '');
}

/** What the query gives in each column. */
export function selectedBy(tokens: Token[]): Token[][] {
  const items: Token[][] = [[]];
  for (const token of clauseOf(tokens, 'SELECT'))
    token.text === ',' && token.depth === 0 ? items.push([]) : items.at(-1)?.push(token);
  return items;
}

/** Puts what was selected in place of its number or its alias, as in `ORDER BY 2`. */
function spelledOut(clause: Token[], items: Token[][]): Token[] {
  return clause.flatMap((token, at) => {
    const isPosition = token.depth === 0 && (at === 0 || clause[at - 1]?.text === ',');
    const aliased = items.find((item) => wordOf(item.at(-2)) === 'AS' && item.at(-1)?.text === token.text);
    return (isPosition ? items[Number(token.text) - 1] : undefined) ?? (token.column ? undefined : aliased) ?? token;
  });
}

export function explain(tokens: Token[], language: Language): string {
  const joinsQueries = (token: Token) => token.depth === 0 && /^(UNION|EXCEPT|INTERSECT)$/.test(wordOf(token));
  if (wordOf(tokens[0]) === 'WITH' || tokens.some(joinsQueries)) return inWords(tokens, language);
  const from = clauseOf(tokens, 'FROM');
  const said = CLAUSES.flatMap(([keyword, ...phrase]) => {
    const own = clauseOf(tokens, keyword);
    const clause = inWords(/GROUP|HAVING|ORDER/.test(keyword) ? spelledOut(own, selectedBy(tokens)) : own, language);
    return clause ? phrase[language === 'zh' ? 0 : 1].replace('$1', () => clause) : [];
  });
  return [...said, ...(from.length > 3 ? [inWords(from, language)] : [])].join(language === 'zh' ? '；' : '; ');
}
