import { type ChangeEvent, useState } from 'react';
import { z } from 'zod';
import { keptWriting } from './kept.ts';

const [useEdits, keepEdit] = keptWriting('edit.1:', z.string());

/** A message or a card's text that is being rewritten in place. `text` is undefined while it is not. */
export function useEdit(turnId: string, part: string) {
  const name = `${turnId}/${part}`;
  const text = useEdits((edits) => edits[name]);
  // An edit that comes back with its chat must not take the focus from the composer.
  const [begunHere, setBegunHere] = useState(false);
  return {
    text,
    begin(original: string): void {
      setBegunHere(true);
      keepEdit(name, text ?? original);
    },
    end: () => keepEdit(name, undefined),
    /** The props of its text area. */
    field: {
      autoFocus: begunHere,
      value: text ?? '',
      onChange: ({ target }: ChangeEvent<HTMLTextAreaElement>) => keepEdit(name, target.value),
    },
  };
}

export type Edit = ReturnType<typeof useEdit>;
