// Cleans the model's text into story: removes chat, loops and repeats, and cuts it to length.

import { loopStart, sentencesOf } from '@kohana/core';
import { lengthOf } from './length.ts';

/** A shorter sentence ("He nodded.") may well come twice. */
const SHORTEST_REPEAT = 12;
const PREAMBLE =
  /^\s*(?:(?:好的|当然|以下|下面|这是|sure|certainly|okay|of course|here(?:'s| is))[^\n]{0,90}(?:续写|扩写|改写|正文|continu|expan|version|passage|story)[^\n]{0,40}[:：。.!]|[#【*]+\s*(?:续写|扩写|正文|continuation|expan)[^\n]{0,20})[ *]*\n+/i;
const AFTERWORD =
  /\n+\s*(?:[(（][^\n]{0,40}(?:字|words?|待续)[^\n]{0,10}[)）]|(?:希望这|如果你?(?:需要|想)|需要我|I hope this|Let me know|Would you like me)[^\n]*)\s*$/i;
const ENDS_WHOLE = /[。！？…—.!?]["'”’」』）)*_]*\s*$/;

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

interface Prose {
  text: string;
  /** How many sentences were dropped for having been said already. */
  repeats: number;
}

/** A model's pass as story text: no chat around it, no loop, no sentence that `earlier` has, and no broken-off end. */
export function freshProse(reply: string, earlier: string, { isCutOff = false } = {}): Prose {
  const loop = loopStart(reply);
  const restOfSentence = loop === undefined ? '' : (sentencesOf(reply.slice(loop - 1))[0] ?? '');
  const end = loop !== undefined && restOfSentence.length < 100 ? loop - 1 + restOfSentence.length : loop;
  const sentences = sentencesOf(reply.slice(0, end).replace(PREAMBLE, '').replace(AFTERWORD, ''));
  if ((isCutOff || loop !== undefined) && sentences.length > 1 && !ENDS_WHOLE.test(sentences.at(-1) ?? ''))
    sentences.pop();
  let said = lettersOf(earlier);
  let [text, repeats] = ['', loop === undefined ? 0 : 3];
  for (const sentence of sentences) {
    const letters = lettersOf(sentence);
    const weight = letters.length / (/^[a-z]/.test(letters) ? 2 : 1);
    if (weight >= SHORTEST_REPEAT && said.includes(letters)) {
      repeats++;
      if (sentence.includes('\n') && !text.endsWith('\n')) text = `${text.trimEnd()}\n\n`;
    } else {
      text += sentence;
      said += letters;
    }
  }
  return { text: text.trim(), repeats };
}

/** Whole sentences up to `most`; a text with too few sentence ends to reach `least` that way is cut between words. */
export function cutToLength(text: string, least: number, most: number): string {
  if (lengthOf(text) <= most) return text;
  const within = (pieces: string[]) => {
    let length = 0;
    return pieces
      .filter((piece) => {
        length += lengthOf(piece);
        return length <= most;
      })
      .join('')
      .trimEnd();
  };
  const whole = within(sentencesOf(text));
  return lengthOf(whole) >= least ? whole : within(text.match(/[!-~]+\s*|./gsu) ?? []);
}
