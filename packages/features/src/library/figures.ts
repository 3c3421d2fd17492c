// Checks the figures in a reply against the sums that code worked out.

import type { ActiveTurn } from '@kohana/core';

function figuresIn(text: string): number[] {
  // A list's numbering is no figure.
  const written = text.replace(/^\s*\d+[.)、]\s/gm, '').match(/\d+(?:,\d{3})*(?:\.\d+)?/g) ?? [];
  return written.map((figure) => Number(figure.replaceAll(',', '')));
}

/** A small model can miscopy a sum that it was given. Where its answer has a figure from nowhere, code shows its own. */
export function checkFigures(turn: ActiveTurn): void {
  const sums = turn.notes.filter(({ kind }) => kind === 'sums').map(({ text }) => text.slice(text.indexOf('\n') + 1));
  if (sums.length === 0) return;
  const logged = turn.chat.turn(turn.id);
  const results = logged.steps.flatMap((step) => (step.type === 'result' ? [step.text] : []));
  const given = figuresIn([turn.text, ...turn.notes.map(({ text }) => text), ...results].join('\n'));
  const isGiven = (figure: number) => given.some((known) => Math.abs(known - figure) <= 0.5);
  const said = logged.steps.flatMap((step) =>
    step.type === 'assistant' && step.source === 'model' && !step.withdrawn ? [step.text] : [],
  );
  if (figuresIn(said.join('\n')).every(isGiven)) return;
  turn.warn({
    zh: `回答里有的数字不是程序算出来的，请以下面的为准：\n${sums.join('\n')}`,
    en: `The answer has a figure that code did not work out. These are exact:\n${sums.join('\n')}`,
  });
}
