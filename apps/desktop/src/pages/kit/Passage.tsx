/** Plain text of any length, in a box that scrolls. */
export function Passage({ text }: { text: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <p className="aside-text aside-scroll" tabIndex={0}>
      {text}
    </p>
  );
}
