import { expect, test } from 'vitest';
import { withSecondOpinion } from '../src/understanding/second-opinion.ts';

const label = (text) => ({ about: '', examples: [], more: text.split(' ') });
const kinds = [
  {
    labels: {
      ask: label('几点开会 几点下课 几点出发 谁值班 在哪集合 电话多少'),
      add: label('加个牙膏 加一条交表 添本书 记一笔 补上小陈 再加电池'),
      rare: label('少见'),
    },
  },
];

test('the examples tip an unsure reading, and the sum stays 1', () => {
  const [ask, add] = withSecondOpinion('周五几点接', ['ask', 'add'], [0.35, 0.65], kinds);
  expect(ask).toBeGreaterThan(0.7);
  expect(add).toBeGreaterThan(0.15);
  expect(ask + add).toBeCloseTo(1);
});

test('a label that the model ruled out stays out, and one with few examples keeps its chance', () => {
  expect(withSecondOpinion('周五几点接', ['ask', 'add'], [0, 1], kinds)).toEqual([0, 1]);
  expect(withSecondOpinion('周五几点接', ['ask', 'rare'], [0.1, 0.9], kinds)[1]).toBeGreaterThan(0.8);
});
