import { expect, test } from 'vitest';
import { differenceOf } from '../src/files/difference.ts';
import { withHeadingsAsSlides } from '../src/files/slides.ts';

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
