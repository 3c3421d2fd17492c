import { expect, test } from 'vitest';
import { SecondOpinion } from '../src/understanding/second-opinion.ts';

const opinion = await SecondOpinion.trainedOn({
  ask: '几点开会 几点下课 几点出发 谁值班 在哪集合 电话多少'.split(' '),
  add: '加个牙膏 加一条交表 添本书 记一笔 补上小陈 再加电池'.split(' '),
  rare: ['少见'],
});

test('the examples tip an unsure reading, and the sum stays 1', () => {
  const [ask, add] = opinion.weigh('周五几点接', ['ask', 'add'], [0.35, 0.65]);
  expect(ask).toBeGreaterThan(0.7);
  expect(add).toBeGreaterThan(0.15);
  expect(ask + add).toBeCloseTo(1);
});

test('a label that the model ruled out stays out, and one with few examples keeps its chance', () => {
  expect(opinion.weigh('周五几点接', ['ask', 'add'], [0, 1])).toEqual([0, 1]);
  expect(opinion.weigh('周五几点接', ['ask', 'rare'], [0.1, 0.9])[1]).toBeGreaterThan(0.8);
});
