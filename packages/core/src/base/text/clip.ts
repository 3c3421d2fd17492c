// Shortens a text for a title or a label.

/** The start of a text on one line, with an ellipsis where there is more. */
export function clip(text: string, characters: number): string {
  const line = [
    ...text
      .slice(0, characters * 8)
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  return line.length > characters ? `${line.slice(0, characters - 1).join('')}…` : line.join('');
}
