import { expect, test } from 'vitest';
import { differenceOf } from '../src/files/difference.ts';
import { withHeadingsAsSlides, withOwnWords } from '../src/files/slides.ts';

test('a heading that the model made a point of is a slide, unless their number is set', () => {
  const [notes, slides] = ['# Bees\n# Hives\nTwo\n# Honey\nJuly\n', '# Hives\n- Two\n- Honey\n- July'];
  expect(withHeadingsAsSlides(slides, notes, 'make slides')).toBe('# Hives\n- Two\n# Honey\n- July');
  expect(withHeadingsAsSlides(slides, notes, 'make 1 slide')).toBe(slides);
});

test('a difference is shown with its heading, and a slide that only has a new number is none', async () => {
  const old = '[Slide 1]\n# Price\nTen pounds.\n[Slide 2]\n# Delivery\nTwo days.\n';
  const fresh = '[Slide 2]\n# Price\nTen pounds.\n[Slide 3]\n# Delivery\nFive days.\n';
  const { shown } = await differenceOf(['a.pptx', old], ['b.pptx', fresh], 'en');
  expect(shown).toContain('(Delivery) Five days.');
  expect(shown).not.toMatch(/Slide|Price/);
});

test('a heading that was left out comes back above its text', () => {
  const notes = '# Bees\n# Hives\nTwo\n# Honey\nJuly\n';
  expect(withHeadingsAsSlides('# Bees\n- Two\n# Honey\n- July', notes, 'slides')).toBe(
    '# Bees\n# Hives\n- Two\n# Honey\n- July',
  );
});

test('a short section keeps its own words', () => {
  const notes = '# 骗局\n免费送鸡蛋是为了推销高价药。\n';
  expect(withOwnWords('# 骗局\n- 免费送物品', notes)).toBe('# 骗局\n- 免费送鸡蛋是为了推销高价药。');
});

test('a figure that has moved is shown with how far', async () => {
  const { shown } = await differenceOf(['am.txt', 'Soup 120\nRice 60\n'], ['pm.txt', 'Soup 94\nRice 60\n'], 'en');
  expect(shown).toContain('- Soup 120 → 94 (-26)');
});
