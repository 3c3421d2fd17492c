/** Holds the slides that the model writes to the notes that they are made from. */
import { figuresIn, overlap } from '@kohana/core';
import { linesOf } from './support.ts';

const LONGEST_KEPT = 80;

/** The slides have every point of some notes but the last, and the request sets no number of them. */
export function stopsShort(slides: string, notes: string, request: string): boolean {
  const [, ...points] = linesOf(notes).map((line) => overlap(line, slides));
  const last = points.pop() ?? 1;
  return last < 0.25 && points.length > 0 && points.every((share) => share >= 0.5) && figuresIn(request).length === 0;
}

/** Where some of the notes' headings have become slides, one that the model made a mere point of, or left out above its text, is a slide too. */
export function withHeadingsAsSlides(slides: string, notes: string, request: string): string {
  const [, ...headings] = linesOf(notes).flatMap((line) => /^#+ (.+)/.exec(line)?.[1] ?? []);
  const lines = slides.split('\n');
  if (figuresIn(request).length > 0 || !headings.some((heading) => lines.includes(`# ${heading}`))) return slides;
  const titleOf = (line: string) =>
    headings.find((heading) => line === `- ${heading}` && !lines.includes(`# ${heading}`));
  const own = linesOf(notes);
  const lostAbove = (line: string) =>
    headings.find(
      (heading) =>
        !slides.includes(heading) && line === `- ${own[own.findIndex((one) => one.endsWith(`# ${heading}`)) + 1]}`,
    );
  return lines
    .flatMap((line) => (titleOf(line) ? `# ${titleOf(line)}` : lostAbove(line) ? [`# ${lostAbove(line)}`, line] : line))
    .join('\n');
}

/** A section of a sentence or two fits its slide as it is, and the model's shorter words for it lose what it says. */
export function withOwnWords(slides: string, notes: string): string {
  const sectionsOf = (text: string) => text.split(/^(?=#+ )/m).map((section) => ({ section, lines: linesOf(section) }));
  const titleOf = ([first = '']: string[]) => /^#+ (.+)/.exec(first)?.[1];
  const own = sectionsOf(notes);
  const held = sectionsOf(slides).map(({ section, lines }) => {
    const [, ...body] = own.find((one) => titleOf(lines) && titleOf(one.lines) === titleOf(lines))?.lines ?? [];
    const isShort =
      body.length > 0 && body.join('').length <= LONGEST_KEPT && !body.some((line) => line.startsWith('|'));
    const isLost = isShort && lines.length > 1 && overlap(body.join(' '), section) < 1;
    return isLost ? `${[lines[0], ...body.map((line) => line.replace(/^(?:[-*] )?/, '- '))].join('\n')}\n\n` : section;
  });
  return held.join('').trimEnd();
}
