/** Holds the slides that the model writes to the notes that they are made from. */
import { figuresIn, overlap } from '@kohana/core';
import { linesOf } from './support.ts';

/** The slides have every point of some notes but the last, and the request sets no number of them. */
export function stopsShort(slides: string, notes: string, request: string): boolean {
  const [, ...points] = linesOf(notes).map((line) => overlap(line, slides));
  const last = points.pop() ?? 1;
  return last < 0.25 && points.length > 0 && points.every((share) => share >= 0.5) && figuresIn(request).length === 0;
}

/** Where some of the notes' headings have become slides, one that the model made a mere point of is a slide too. */
export function withHeadingsAsSlides(slides: string, notes: string, request: string): string {
  const [, ...headings] = linesOf(notes).flatMap((line) => /^#+ (.+)/.exec(line)?.[1] ?? []);
  const lines = slides.split('\n');
  if (figuresIn(request).length > 0 || !headings.some((heading) => lines.includes(`# ${heading}`))) return slides;
  const titleOf = (line: string) =>
    headings.find((heading) => line === `- ${heading}` && !lines.includes(`# ${heading}`));
  return lines.map((line) => (titleOf(line) ? `# ${titleOf(line)}` : line)).join('\n');
}
