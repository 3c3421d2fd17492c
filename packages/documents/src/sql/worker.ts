// Runs one query in a process of its own, since only ending the process can stop SQLite at a time limit.
import { openDatabase } from '@kohana/core';
import type { Cell } from '../tables/columns.ts';

export interface Job {
  /** Each row starts with its number in the sheet. */
  tables: { name: string; columns: string[]; rows: Cell[][]; doubted: number[] }[];
  sql: string;
  /** Gives the numbers of the rows that the query counts. */
  rowsSql: string | undefined;
  mostRows: number;
}

export interface Outcome {
  header: string[];
  rows: Cell[][];
  /** The result with the rows in doubt left out. */
  rowsWithout: Cell[][] | undefined;
  counted: number[] | undefined;
}

async function run({ tables, sql, rowsSql, mostRows }: Job): Promise<Outcome> {
  const database = await openDatabase(':memory:');
  database.exec('PRAGMA hard_heap_limit = 1000000000; PRAGMA temp_store = MEMORY; BEGIN');
  for (const { name, columns, rows } of tables) {
    database.exec(`CREATE TABLE "${name}" (${columns.join(', ')})`);
    const names = columns.map((column) => column.split(' ')[0]);
    const insert = database.prepare(`INSERT INTO "${name}" (rowid, ${names}) VALUES (?${', ?'.repeat(names.length)})`);
    for (const row of rows) insert.run(...row);
  }
  database.exec('COMMIT');
  const query = (text: string, most: number) => {
    database.exec('PRAGMA query_only = ON');
    const statement = database.prepare<[], Cell[]>(text).raw();
    const rows: Cell[][] = [];
    for (const row of statement.iterate()) if (rows.push(row) > most) break;
    database.exec('PRAGMA query_only = OFF');
    return { header: statement.columns().map(({ name }) => name), rows };
  };
  const result = query(sql, mostRows);
  let counted: number[] | undefined;
  try {
    counted = rowsSql ? query(rowsSql, Infinity).rows.map(([row]) => Number(row)) : undefined;
  } catch {
    // A condition can use a name that only the whole query gives; the rows then go unnamed.
  }
  const doubted = tables.filter((table) => table.doubted.length > 0);
  for (const table of doubted) database.exec(`DELETE FROM "${table.name}" WHERE rowid IN (${table.doubted})`);
  return { ...result, counted, rowsWithout: doubted.length > 0 ? query(sql, mostRows).rows : undefined };
}

process.once('message', async (job: Job) => {
  const reply = await run(job).catch((error) => ({ error: String(error.message) }));
  process.send?.(reply, () => process.exit());
});
