// Writes a draft: gathers its material, has the model write in as many passes as its length takes, and offers it as a
// card.

import {
  type ActiveTurn,
  allowanceOf,
  answerOf,
  KohanaError,
  type Language,
  languageOf,
  type ModelMessage,
  type NovelMode,
  sentencesOf,
  tailWithin,
  withGuidance,
} from '@kohana/core';
import { lastDraft, showDraft } from './accept.ts';
import { lengthOf, wantedLengthOf } from './length.ts';
import { isDocx } from './manuscript/append.ts';
import type { Book } from './manuscript/book.ts';
import {
  attachedParts,
  endingOf,
  LABELS,
  type Part,
  partOf,
  render,
  type Story,
  sceneMaterial,
  showParts,
  tokensIn,
} from './material.ts';
import { cutToLength, freshProse } from './prose.ts';
import type { DraftWish } from './request.ts';
import { taskOf } from './task.ts';

const [ENOUGH, TOO_SHORT, TOO_LONG] = [0.95, 0.8, 1.12];
const MOST_PASSES = 60;
const FRUITLESS_PASSES = 2;
const LOOP_REPEATS = 3;

const WORDS = {
  zh: {
    system: '你是小说作者的代笔。只写小说正文，保持原文的人称、语气和文风；不加标题，不作解释，不复述已经写过的内容。',
    continue: '从“正文的结尾”的最后一句接着往下写，只写新的内容。',
    detailed: '把下面这段扩写得更充实：补上环境、动作和感官细节，情节不变。',
    revise: '按作者的要求改写下面这段。',
    request: '作者的要求：',
    length: (length: number) => `写 ${length} 字左右。`,
    more: (length: number) =>
      `紧接着你的最后一句继续写，再写 ${length} 字左右。写接下来发生的新事情，不要重复，不要收尾。`,
  },
  en: {
    system:
      "You are a novelist's ghostwriter. Write only story text, in the same person, tense and voice. No title, no comments, and no recap of what is already written.",
    continue:
      'Write what happens next, starting right after the last sentence of the text so far. Write only new sentences.',
    detailed:
      'Retell the following at greater length. Add the setting, small actions, sounds and smells. Keep the same events.',
    revise: 'Rewrite the following as the author asks.',
    request: 'The author asks: ',
    length: (length: number) => `Write about ${length} words.`,
    more: (length: number) =>
      `Go on from your last sentence for about ${length} more words. Write what happens next. Do not repeat anything, and do not end the story.`,
  },
};
const PASSAGE = { zh: '要处理的段落', en: 'The passage to work on' };

/** With no manuscript, the story is what this chat holds, less the drafts that were thrown away. */
function chatText(turn: ActiveTurn): string {
  const kept = turn.chat
    .turnsBefore(turn.id)
    .filter((earlier) => earlier.briefing && lastDraft([earlier])?.draft.status !== 'discarded');
  return kept
    .flatMap((earlier) => [
      ...(lengthOf(earlier.text) > 40 ? [earlier.briefing?.text] : []),
      lastDraft([earlier])?.draft.text ?? answerOf(earlier),
    ])
    .join('\n\n');
}

/** Only a passage that stands once in the manuscript, in a text file, can be replaced. */
function holderOf(book: Book, passage: string): string | undefined {
  const holder = book.text.split(passage).length === 2 && book.files.find(({ text }) => text.includes(passage));
  return holder && !isDocx(holder.path) ? holder.path : undefined;
}

async function writePasses(
  turn: ActiveTurn,
  prompt: string,
  earlier: string,
  language: Language,
  wanted: number | undefined,
  carry: (text: string) => string,
) {
  const words = WORDS[language];
  let [text, loopCut, brokeOff, fruitless] = ['', false, false, 0];
  const joined = (pass: string) => [text, pass].filter(Boolean).join('\n\n');
  for (let pass = 0; pass < MOST_PASSES && fruitless < FRUITLESS_PASSES; pass++) {
    const length = lengthOf(text);
    if (text && length >= (wanted ?? 0) * ENOUGH) break;
    const messages: ModelMessage[] = [{ role: 'user', text: prompt }];
    if (text)
      messages.push(
        { role: 'assistant', text: carry(text), calls: [] },
        { role: 'user', text: words.more((wanted ?? 0) - length) },
      );
    if (pass) turn.show({ text: text && `${text}\n\n`, replace: true });
    let [streamed, isCut] = ['', false];
    const stopWhen = (reply: string) => {
      const hasNewSentence = /[。！？.!?\n]/.test(reply.slice(streamed.length));
      streamed = reply;
      if (!hasNewSentence && reply.length % 16) return false;
      const prose = freshProse(reply, earlier + text);
      const isLooping = prose.repeats >= LOOP_REPEATS && (prose.text !== '' || prose.repeats > 4 * LOOP_REPEATS);
      isCut = isLooping || (wanted !== undefined && length + lengthOf(prose.text) >= wanted * 1.05);
      return isCut;
    };
    try {
      const reply = await turn.generate({
        system: withGuidance(words.system, turn),
        messages,
        thinking: false,
        show: true,
        purpose: 'chat',
        stopWhen,
      });
      const prose = freshProse(reply.text, earlier + text, { isCutOff: isCut || reply.reason === 'length' });
      brokeOff = reply.reason === 'length';
      loopCut ||= prose.repeats >= LOOP_REPEATS;
      fruitless = lengthOf(prose.text) < 8 || text.includes(prose.text) ? fruitless + 1 : 0;
      if (!text.includes(prose.text)) text = joined(prose.text);
    } catch (error) {
      return { text: joined(freshProse(streamed, earlier + text).text), loopCut, brokeOff: true, error };
    }
  }
  return { text: wanted ? cutToLength(text, wanted * TOO_SHORT, wanted * TOO_LONG) : text, loopCut, brokeOff };
}

/** Writes a continuation or an expansion, and offers it as a draft. What a stop or a failure leaves is offered too. */
export async function writeDraft(
  turn: ActiveTurn,
  mode: NovelMode,
  wish: DraftWish,
  story: Story | undefined,
  display: (path: string) => string,
): Promise<void> {
  const message = turn.text.trim();
  const wanted = wantedLengthOf(message);
  const text = story?.book.text ?? chatText(turn);
  const language = languageOf(text.slice(-2000) || message, turn.language);
  const words = WORDS[language];
  const previous = lastDraft(turn.chat.turnsBefore(turn.id));
  const open = story && previous?.draft.status === 'open' ? previous : undefined;
  const task = taskOf(message, wish, mode, text, story?.book, open?.draft);

  const { tokens, count } = await allowanceOf(turn);
  const given: Part[] = [...attachedParts(turn), ...partOf(PASSAGE, task.passage ?? '')];
  const carried = wanted ? Math.floor(Math.min(tokens * 0.35, wanted * 1.5 + 100)) : 0;
  const start = tailWithin(task.start ?? '', Math.floor(tokens * 0.25), count);
  const room = { tokens: Math.max(0, tokens - carried - tokensIn(given, count) - count(start)), count };
  const around = story
    ? sceneMaterial(story, `${task.request}\n${task.passage ?? ''}`, room)
    : partOf(LABELS.ending, endingOf(text, room));
  const ending = around.find(({ label }) => label === LABELS.ending);
  if (ending && start) ending.text += `\n\n${start}`;
  const parts = task.kind === 'continue' ? [...given, ...around] : [...around, ...given];
  showParts(turn, parts);

  const orders = [
    (ending || task.passage) && words[task.kind],
    task.request && words.request + task.request,
    wanted && words.length(wanted),
  ];
  // The passage comes last and bare: a small model takes a heading's words for part of the story.
  const background = render(
    parts.filter(({ label }) => label !== PASSAGE),
    language,
  );
  const prompt = [background, orders.filter(Boolean).join('\n'), task.passage].filter(Boolean).join('\n\n');
  // An expansion may keep the sentences that it expands, and no others.
  const earlier = [words[task.kind], ...around.flatMap((part) => sentencesOf(part.text))]
    .filter((sentence) => !task.passage?.includes(sentence.trim()))
    .join('');
  const written = await writePasses(turn, prompt, earlier, language, wanted, (sofar) =>
    tailWithin(sofar, carried, count),
  );

  turn.show({ replace: true });
  if (written.text) {
    turn.reply(written.text, 'model');
    // The author may have gone on editing the open draft while this one was written.
    const absorbed =
      open && (task.start || task.kind === 'revise') ? lastDraft([turn.chat.turn(open.turnId)]) : undefined;
    const begun = task.start && absorbed?.draft.status === 'open' ? absorbed : undefined;
    if (begun) showDraft(turn.chat, begun.turnId, { ...begun.draft, status: 'discarded' });
    const whole = [begun?.draft.text, written.text].filter(Boolean).join('\n\n');
    const expanded = task.start && !begun ? undefined : task.original;
    // In its passage's place, an expansion that never reached the end would cost the author that end.
    const isComplete = !written.brokeOff && lengthOf(whole) >= lengthOf(expanded ?? '');
    const holder = story && expanded && isComplete && holderOf(story.book, expanded);
    showDraft(turn.chat, turn.id, {
      text: whole,
      status: 'open',
      mode,
      request: absorbed?.draft.request ?? message,
      target: story ? display(story.book.files.at(-1)?.path ?? '') : { zh: '草稿.md', en: 'draft.md' }[language],
      original: holder ? { path: display(holder), text: expanded } : undefined,
      mayCreate: !story,
      length: lengthOf(whole),
      wanted,
      unit: language === 'zh' ? 'characters' : 'words',
      loopCut: written.loopCut,
    });
  }
  if ('error' in written) throw written.error;
  if (!written.text)
    throw new KohanaError('NO_NEW_TEXT', {
      zh: '模型只是重复了已有的文字，没有写出新内容。请说说接下来要发生什么，再试一次。',
      en: 'The model only repeated what is already written. Say what should happen next, and try again.',
    });
}
