import type { Row } from '../row.ts';
import { openRaw, requestFor, usageOf } from './raw.ts';

const NOTICE = `The reading group meets on Monday in the small room behind the library. Please bring your own copy of the book, a pencil, and one question that you would like to discuss. Tea is provided, but cups are not.

This month we are reading the first six chapters. If you cannot come on Monday, send your notes to the secretary, who will read them aloud. New members are welcome at any time, and need not have finished the chapters.

The room must be left tidy, with the windows closed and the chairs stacked by the door.`;

const TASKS = [
  {
    what: 'Rewriting a file with speculation from the prompt, against without',
    text: `${NOTICE}\n\nRewrite the text above with every "Monday" changed to "Friday". Change nothing else.`,
    replyStart: 'The reading',
    least: 1.5,
  },
  {
    what: 'Writing something new with speculation, against without',
    text: `${NOTICE}\n\nWrite a short story about a shy newcomer to this group.`,
    replyStart: 'On',
    least: 0.97,
  },
];

export async function speculationRows(home: string, path: string, smoke: boolean): Promise<Row[]> {
  const { host, models, model } = await openRaw(home, path);
  const rows: Row[] = [];
  try {
    for (const { what, text, replyStart, least } of TASKS) {
      const rate = async (speculation: boolean) => {
        host.settings.update({ model: { speculation } });
        const request = requestFor(text, smoke ? { maxOutput: 16, replyStart: '~' } : { maxOutput: 110, replyStart });
        return (await usageOf(model, request)).tokensPerSecond ?? Number.NaN;
      };
      const [plain, guessed] = [await rate(false), await rate(true)];
      const measured = `${(guessed / plain).toFixed(2)} times (${guessed.toFixed(1)} against ${plain.toFixed(1)} tokens a second)`;
      rows.push({ what, measured, target: `${least} times`, met: guessed / plain >= least });
    }
    return rows;
  } finally {
    await models.close?.();
  }
}
