/**
 * Steps for tables: a question as SQL, a change as one named operation, and a new workbook. They share the everyday
 * labels, and pass a message on where the file that it means turns out not to be a table.
 */
import type { ActiveTurn, Facts, Feature, Host, StepKind } from '@kohana/core';
import { isTableName } from '@kohana/documents/tables';

const sharing = (...labels: string[]) =>
  Object.fromEntries(labels.map((label) => [label, { about: '', examples: [] }]));

function namesTable({ likely, last }: Facts, { attachments }: ActiveTurn): boolean {
  return [...likely.map(({ path }) => path), ...(last?.files ?? []), ...attachments.map(({ name }) => name)].some(
    isTableName,
  );
}

/** A workbook's cells are not searched, so a message that matches no file may still mean one. */
function mayMeanTable(facts: Facts, turn: ActiveTurn): boolean {
  return namesTable(facts, turn) || (facts.likely.length === 0 && facts.files.some(({ path }) => isTableName(path)));
}

export function createSheetSteps(host: Host): Feature {
  const change: Omit<StepKind, 'labels'> = {
    effect: 'change-file',
    name: { zh: '修改表格', en: 'Change a table' },
    run: async (step) => (await import('./change.ts')).change(step),
  };
  const steps: StepKind[] = [
    {
      labels: sharing('ask', 'calculate'),
      effect: 'words',
      name: { zh: '从表格里算出答案', en: 'Work it out from a table' },
      isPossible: mayMeanTable,
      run: async (step) => (await import('./question.ts')).answer(step, host),
    },
    { ...change, labels: sharing('edit', 'add', 'remove', 'polish'), isPossible: mayMeanTable },
    {
      ...change,
      labels: {
        table: {
          about: 'sort, dedupe, total, split or chart a table',
          examples: ['按分数排一下 [成绩.xlsx]', 'pie chart of spend [costs.xlsx]'],
        },
      },
      isPossible: namesTable,
    },
    {
      labels: sharing('write', 'summarize'),
      effect: 'new-file',
      name: { zh: '做成新的表格', en: 'Make a new table' },
      // Only the format's own name, or a table to start from, makes this worth a question to the model.
      isPossible: (facts, turn) => namesTable(facts, turn) || /xlsx|excel|spreadsheet|workbook|表格/i.test(turn.text),
      run: async (step) => (await import('./workbook.ts')).create(step, host),
    },
  ];
  return { steps };
}
