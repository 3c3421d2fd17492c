import type { KeyboardEvent } from 'react';

/** The code of any key that an input method has handled. */
const TAKEN_BY_INPUT_METHOD = 229;

/** Whether the key confirms or cancels a word that is being composed, and so means nothing to the page. */
export function isForInputMethod({ nativeEvent, keyCode }: KeyboardEvent): boolean {
  return nativeEvent.isComposing || keyCode === TAKEN_BY_INPUT_METHOD;
}
