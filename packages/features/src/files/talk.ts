/** Steps that touch no file: talk, and saying plainly what Kohana cannot do or cannot find. */
import { parse } from 'node:path/posix';
import { clip, keyTerms, likeliest, listOfPaths, type Step, type StepEnd } from '@kohana/core';
import { secondLook } from './confirm.ts';

/** A file that matches this well is what the talk is about, though the message does not say so. */
const TELLING_SCORE = 3;
const FEWEST_WORDS_OF_NAME = 3;

/** What may be asked for by someone who says that they are going to send the result. */
const BEFORE_SENDING = ['convert', 'write', 'edit', 'add', 'translate', 'summarize', 'join'];
const LEAST_CHANCE = 0.05;
const SURE = 0.75;

const CANNOT = {
  send: {
    zh: '这件事我做不了：我不能发邮件、发消息、打电话，也不能打印、预订或付款，所以什么都没有发出。我可以帮你把要说的话写好，由你自己发。',
    en: "I can't do that: I cannot send mail or messages, phone, print, book or pay, so nothing has gone out. I can write the words for you to send.",
  },
  browse: {
    zh: '这件事我做不了：我不能上网，查不到实时的信息。你可以把网页的文字贴过来，我来帮你看。',
    en: "I can't do that: I cannot go online, so I have no live information. If you paste the page's text here, I can work with that.",
  },
};

export async function talk(step: Step): Promise<StepEnd> {
  const { words: score = 0, named = 0, path = '' } = step.facts.likely[0] ?? {};
  const chance = step.probabilityOf('ask') + step.probabilityOf('review');
  const isNearOne = step.facts.likely.length > 0 && step.probabilityOf('review') >= 0.1;
  // A name of several words is not in a message by chance.
  if (named === 1 && keyTerms(parse(path).name).length >= FEWEST_WORDS_OF_NAME)
    return step.runAs('review', step.request);
  const isAboutFile = score >= TELLING_SCORE || named > 0 ? chance >= 0.02 : (score > 0 && chance >= 0.1) || isNearOne;
  // The second opinion does not see that a file matches.
  if (step.facts.likely.length > 0 && step.probabilityOf('calculate') >= 0.25) return step.runAs('ask', step.request);
  return isAboutFile ? step.runAs('review', step.request) : 'chat';
}

export async function sayCannot(step: Step): Promise<StepEnd> {
  const { turn, label } = step;
  const { item: other } = likeliest(BEFORE_SENDING, BEFORE_SENDING.map(step.probabilityOf));
  if (label === 'send' && !step.isConfirmed && step.probabilityOf(other) >= LEAST_CHANCE) {
    const isOwnErrand = await secondLook(step, 'Who is to send it: they, or you?', ['they', 'you']);
    if (isOwnErrand >= SURE) return step.runAs(other, step.request);
  }
  turn.reply(CANNOT[label === 'send' ? 'send' : 'browse'][turn.language]);
  return 'done';
}

export function sayNotFound({ turn, request, facts, probabilityOf, askWhich, isConfirmed }: Step): StepEnd {
  // What is to be deleted and is in no file may be a memory.
  if (!isConfirmed && probabilityOf('forget') >= LEAST_CHANCE) askWhich([{ label: 'forget' }, { label: 'chat' }]);
  const { language } = turn;
  const asked = clip(request, 120);
  const nearest = listOfPaths(
    facts.files.slice(0, 5).map(({ path }) => path),
    language,
  );
  const words = {
    zh: `没有找到你说的文件（「${asked}」）。${nearest ? `文件夹里有 ${nearest}${facts.files.length > 5 ? ' 等' : ''}。` : '文件夹是空的。'}`,
    en: `I could not find the file that you mean (“${asked}”). ${nearest ? `The folder has ${nearest}${facts.files.length > 5 ? ' and more' : ''}.` : 'The folder is empty.'}`,
  };
  turn.reply(words[language]);
  return 'done';
}
