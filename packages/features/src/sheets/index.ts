/**
 * Steps for tables: a question as SQL, a change as one named operation, and a new workbook. They share the everyday
 * labels, and pass a message on where the file that it means turns out not to be a table.
 */
import { type ActiveTurn, type Facts, type Feature, type Host, type StepKind, sharedLabels } from '@kohana/core';
import { isTableName } from '@kohana/documents/tables';
import labels from './prompts/labels.json' with { type: 'json' };

function namesTable({ likely, last }: Facts, { attachments }: ActiveTurn): boolean {
  return [...likely.map(({ path }) => path), ...(last?.files ?? []), ...attachments.map(({ name }) => name)].some(
    isTableName,
  );
}

/** A large workbook's cells are not searched, so a message that matches no file may still mean one. */
function mayMeanTable(facts: Facts, turn: ActiveTurn): boolean {
  return namesTable(facts, turn) || (facts.likely.length === 0 && facts.files.some(({ path }) => isTableName(path)));
}

/** Changed as lines of text, a table would get a stray row, so any that the model might pick counts. */
function mayChangeTable(facts: Facts, turn: ActiveTurn): boolean {
  const isOtherNamed = facts.likely.some(({ path, named }) => named >= 0.5 && !isTableName(path));
  return mayMeanTable(facts, turn) || (!isOtherNamed && facts.files.slice(0, 7).some(({ path }) => isTableName(path)));
}

export function createSheetSteps(host: Host): Feature {
  const change: Omit<StepKind, 'labels'> = {
    effect: 'change-file',
    name: { zh: '修改表格', en: 'Change a table' },
    run: async (step) => (await import('./change.ts')).change(step),
  };
  const question: Omit<StepKind, 'labels'> = {
    effect: 'words',
    name: { zh: '从表格里算出答案', en: 'Work it out from a table' },
    run: async (step) => (await import('./question.ts')).answer(step, host),
  };
  const create: Omit<StepKind, 'labels'> = {
    effect: 'new-file',
    name: { zh: '做成新的表格', en: 'Make a new table' },
    run: async (step) => (await import('./workbook.ts')).create(step, host),
  };
  const steps: StepKind[] = [
    {
      ...change,
      labels: sharedLabels('add', 'join', 'copy', 'move', 'edit'),
      isPossible: ({ files }) => files.slice(0, 4).filter(({ path }) => isTableName(path)).length > 1,
      run: async (step) => (await import('./append.ts')).appendIfMeant(step),
    },
    { ...question, labels: sharedLabels('ask', 'calculate', 'find', 'review'), isPossible: mayMeanTable },
    {
      ...question,
      labels: sharedLabels('compare'),
      isPossible: ({ files }, { attachments }) => attachments.length > 1 || isTableName(files[0]?.path ?? ''),
    },
    { ...change, labels: sharedLabels('edit', 'add', 'remove', 'polish'), isPossible: mayChangeTable },
    {
      ...change,
      labels,
      isPossible: (facts, turn) =>
        namesTable(facts, turn) || facts.files.slice(0, 2).some(({ path, score }) => score > 0 && isTableName(path)),
    },
    {
      ...create,
      labels: sharedLabels('write', 'summarize'),
      // Only the format's own name, or a table to start from, makes this worth a question to the model.
      isPossible: (facts, turn) => namesTable(facts, turn) || /xlsx|excel|spreadsheet|workbook|表格/i.test(turn.text),
    },
    { ...create, labels: sharedLabels('copy', 'join'), isPossible: namesTable },
  ];
  return { steps, messages: () => import('./prompts/messages.json', { with: { type: 'json' } }) };
}
