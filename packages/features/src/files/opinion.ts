/** What is particular to an opinion on a text: it should rest on the text's own words. */
import { likeliest, quotationsIn, type Step, sentencesOf } from '@kohana/core';
import prompt from './prompts/answer.json' with { type: 'json' };

const SHORTEST_QUOTED = 10;
const MOST_QUOTABLE = 60;

/** Without it a small model retells the file. */
export const OPINION = {
  zh: '说出你的看法，引用原文的字句作依据，再给一条建议。',
  en: 'Give your view, quote the words that it rests on, and suggest one thing.',
};

/** An opinion that quotes nothing may be about any text, so the model picks the sentence that it rests on. */
export async function groundOf(
  step: Step,
  question: string,
  said: string,
  material: string[],
): Promise<string | undefined> {
  const sentences = sentencesOf((material[0] ?? '').replace(/^File .*\n/, ''))
    .map((sentence) => sentence.trim())
    .filter((sentence) => sentence.length >= SHORTEST_QUOTED && !sentence.startsWith('#'));
  const isQuoted = (sentence: string) => quotationsIn(said).some((one) => one.length > 3 && sentence.includes(one));
  if (sentences.length < 2 || sentences.length > MOST_QUOTABLE || sentences.some(isQuoted)) return undefined;
  const lead = { zh: '说的主要是这一句：', en: 'This is mainly about the sentence: ' }[step.turn.language];
  const choices = [...new Set(sentences)];
  return `${lead}“${likeliest(choices, await step.choose(prompt, question, choices, `${said} ${lead}“`)).item}”`;
}
