/** A correction of a table's change that names another row: "no, Thursday". */
import { clausesIn, figuresIn, foldText, keyTerms, overlap, type Step, type ToolCall, termsHeld } from '@kohana/core';
import { hasTables, isMentioned } from '@kohana/documents/tables';
import { z } from 'zod';

const SURE_OF_CORRECTION = 0.8;
const MOST_SEARCHED_ROWS = 2000;

const RowCall = z.object({
  path: z.string(),
  change: z.object({
    do: z.enum(['update', 'delete_rows']),
    sheet: z.string().optional(),
    value: z.coerce.string().optional(),
    where: z.array(z.object({ column: z.string(), is: z.literal('='), value: z.coerce.string() })),
  }),
});

/** The one other cell that the request gives whole, or by a word that no other has. */
function cellMeant(cells: string[], old: string, request: string): string | undefined {
  const others = cells.filter((cell) => cell !== old);
  const whole = others.filter(
    (cell) => isMentioned(cell, request) || (/^\p{sc=Han}$/u.test(cell) && request.includes(cell)),
  );
  const terms = keyTerms(request).filter(
    (term) => /^(?:[a-z]{3}|\p{sc=Han}{2})/u.test(term) && termsHeld([term], old).length === 0,
  );
  const [meant, rival] = whole.length > 0 ? whole : others.filter((cell) => termsHeld(terms, cell).length > 0);
  return rival ? undefined : meant;
}

/** 嘉禾超市 is called 嘉禾. The longest comes first. */
const startsOf = (name: string) =>
  /^\p{sc=Han}+$/u.test(name) ? [...name].slice(2).map((_, cut) => name.slice(0, -1 - cut)) : [];

/** The last request with the row that was meant for the one that was changed. Undefined unless the correction names one. */
export async function requestForOtherRow(step: Step, earlier: string, calls: ToolCall[]) {
  const only = calls.length === 1 ? RowCall.safeParse(calls[0]?.arguments).data : undefined;
  if (!only || (step.probabilityOf('correct') < SURE_OF_CORRECTION && !step.chosenFile)) return undefined;
  const { path, change } = only;
  const document = await step.read(path);
  const tables = hasTables(document) ? document.tables : [];
  const { columns = [], rows = [] } = tables.find(({ name }) => name === change.sheet) ?? tables[0] ?? {};
  for (const { column, value: old } of change.where) {
    const at = columns.findIndex(({ name, kind }) => name === column && kind === 'text');
    const cells = new Set(rows.slice(0, MOST_SEARCHED_ROWS).map((row) => String(row[at] ?? '')));
    const meant = cellMeant(
      [...cells].filter((cell) => cell && cell !== change.value),
      old,
      step.request,
    );
    if (!meant) continue;
    const said = [old, ...old.split(' '), ...startsOf(old)].find((words) =>
      foldText(earlier).includes(foldText(words)),
    );
    const start = said ? earlier.toLowerCase().indexOf(said.toLowerCase()) : -1;
    // "She is still 22" gives only the figure that the wrong row had.
    const ofMeant = clausesIn(step.request).filter((clause) => overlap(old, clause) <= overlap(meant, clause));
    const givesFigure = figuresIn(ofMeant.join(' ')).some(
      (figure) => !figuresIn(`${earlier} ${meant}`).includes(figure),
    );
    const isWhole = said && start >= 0 && !givesFigure;
    const request = isWhole
      ? earlier.slice(0, start) + meant + earlier.slice(start + said.length)
      : `${earlier}\n${step.request}`;
    return { path, request };
  }
  return undefined;
}
