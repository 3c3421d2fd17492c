import { type CompositionEvent, type KeyboardEvent, useRef } from 'react';
import { isForInputMethod } from '../kit/index.ts';

/** Some input methods send the Enter that confirmed a word just after the composition has ended. */
const AFTER_COMPOSITION_MILLISECONDS = 100;

/** Props for a text field, which pass on only the keys that were not meant for an input method. */
export function useSendKey(onKey: (event: KeyboardEvent<HTMLTextAreaElement>) => void) {
  const composedAt = useRef(Number.NEGATIVE_INFINITY);
  return {
    onCompositionEnd(event: CompositionEvent) {
      composedAt.current = event.timeStamp;
    },
    onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
      if (isForInputMethod(event)) return;
      if (event.timeStamp - composedAt.current > AFTER_COMPOSITION_MILLISECONDS) onKey(event);
      else if (event.key === 'Enter' && !event.shiftKey) event.preventDefault();
    },
  };
}
