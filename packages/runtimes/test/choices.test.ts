import { expect, test } from 'vitest';
import { weighChoices } from '../src/probabilities.ts';

const bytes = (text) => Buffer.from(text).toString('latin1');
const [flower, grass] = [bytes('花'), bytes('草')];

/** `model` maps what was written to the next tokens' probabilities. */
async function weigh(choices, model) {
  const asked = [];
  const shares = await weighChoices(choices, async (tokens) => {
    asked.push(tokens.join(''));
    const next = Object.entries(model[tokens.join('')]);
    return next.map(([token, probability]) => ({ token, probability, bytes: Buffer.from(token, 'latin1') }));
  });
  return { asked, shares: shares.map((share) => Number(share.toFixed(3))) };
}

test('adds up the ways to start a choice, in one pass', async () => {
  const model = { '': { ' ed': 0.3, edit: 0.1, editor: 0.3, 'read.': 0.1, The: 0.2 } };
  expect(await weigh(['edit', 'read'], model)).toEqual({ asked: [''], shares: [0.8, 0.2] });
});

test('follows a space, and half a character that two choices share', async () => {
  const model = {
    '': { ' ': 1 },
    ' ': { [flower[0]]: 1 },
    [` ${flower[0]}`]: { [flower.slice(1)]: 0.25, [grass[1]]: 0.75 },
  };
  expect((await weigh(['花', '草'], model)).shares).toEqual([0.25, 0.75]);
});

test('tells a choice from a longer one that starts with it', async () => {
  const model = { '': { 1: 1 }, 1: { '': 0.5, '\n': 0.2, 0: 0.3 } };
  expect((await weigh(['1', '10'], model)).shares).toEqual([0.7, 0.3]);
});

test('spends no pass on a shared start that is unlikely', async () => {
  const model = { '': { edit: 0.99, re: 0.01 } };
  expect(await weigh(['edit', 'read', 'rename'], model)).toEqual({ asked: [''], shares: [0.99, 0.005, 0.005] });
});

test('prefers none where the model would write none', async () => {
  expect((await weigh(['a', 'b'], { '': { z: 1 } })).shares).toEqual([0.5, 0.5]);
});
