import { type CompositionEvent, type KeyboardEvent, useRef } from 'react';

/** Some input methods send the Enter that confirmed a word just after the composition has ended. */
const AFTER_COMPOSITION_MILLISECONDS = 100;
/** The code of any key that an input method has handled. */
const TAKEN_BY_INPUT_METHOD = 229;

/** Props for a text field, which pass on only the keys that were not meant for an input method. */
export function useSendKey(onKey: (event: KeyboardEvent<HTMLTextAreaElement>) => void) {
  const composedAt = useRef(Number.NEGATIVE_INFINITY);
  return {
    onCompositionEnd(event: CompositionEvent) {
      composedAt.current = event.timeStamp;
    },
    onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
      if (event.nativeEvent.isComposing || event.keyCode === TAKEN_BY_INPUT_METHOD) return;
      if (event.timeStamp - composedAt.current > AFTER_COMPOSITION_MILLISECONDS) onKey(event);
      else if (event.key === 'Enter' && !event.shiftKey) event.preventDefault();
    },
  };
}
