// Asks the model for its notes on one chapter.

import { type ActiveTurn, allowanceOf, type Language, overlap, piecesWithin } from '@kohana/core';
import { holdsWords } from '../manuscript/book.ts';
import { type Digest, digestOf, grounded } from './digest.ts';

const REPLY_TOKENS = 512;
/** A small model overlooks more, the more it is given at once. */
const PIECE_TOKENS = 6000;
const THREADS_ASKED = 2;

const ASK = {
  zh: {
    system: '你在为一部小说做笔记。只写原文里有的内容。',
    form: '按下面的格式为这一章做笔记，每项一行。人物和地点每个各写一行；没有的项写“无”。\n梗概：用两句话说明发生了什么\n人物：姓名 | 别的称呼 | 身份\n地点：名称 | 一句说明\n事件：什么时候 | 最重要的事\n伏笔：留下的悬念',
    synopsis: '用两句话说明这一章发生了什么。',
    singly: {
      人物: '列出这一章里的人物，每人一行，写成“姓名：身份”。',
      地点: '列出这一章里的地点，每个一行，只写名称。',
      事件: '用一句话说明这一章最重要的事，以及它发生在什么时候。',
      伏笔: '这一章留下了什么没有解答的问题？用一句话回答。',
    },
    thread: (thread: string) =>
      `前文留下过一个悬念：${thread}\n这一章揭晓答案了吗？如果揭晓了，照抄揭晓它的那一句原文；否则只回答“没有”。`,
  },
  en: {
    system: 'You take notes on a novel. Write only what the text says.',
    form: 'Take notes on this chapter in the form below, one item a line. Give each person and each place a line of its own. Write "none" where there is nothing.\nSummary: what happens, in two sentences\nPerson: name | nickname | who they are\nPlace: name | what it is\nEvent: when | the main thing that happens\nMystery: a question that is left open',
    synopsis: 'Say what happens in this chapter, in two sentences.',
    singly: {
      People: 'List the people in this chapter, one a line, as "Name: who they are".',
      Places: 'List the places in this chapter, one a line. Give only their names.',
      Event: 'In one sentence, say the main thing that happens in this chapter, and when.',
      Mystery: 'In one sentence, what question does this chapter leave unanswered?',
    },
    thread: (thread: string) =>
      `An earlier chapter left this open: ${thread}\nDoes this chapter give the answer? If so, copy the one sentence that gives it. If not, reply "No".`,
  },
};

async function readPiece(turn: ActiveTurn, piece: string, open: string[], language: Language): Promise<Digest> {
  const words = ASK[language];
  // The chapter comes first, so that every question about it extends the same prompt.
  const ask = async (question: string, maxOutput: number) => {
    const { text, reason } = await turn.generate({
      system: words.system,
      messages: [{ role: 'user', text: `<chapter>\n${piece}\n</chapter>\n\n${question}` }],
      maxOutput,
      thinking: false,
      cutLoops: true,
    });
    return reason === 'length' ? text.replace(/\n.*$/, '') : text;
  };
  let digest = digestOf(await ask(words.form, REPLY_TOKENS), piece);
  const followedForm = digest.synopsis && digest.people.length;
  const synopsis = digest.synopsis || grounded(await ask(words.synopsis, 160), piece, 400);
  if (synopsis && !followedForm) {
    // A model that cannot fill in a form can still answer one question at a time.
    let answers = '';
    for (const [label, question] of Object.entries(words.singly)) answers += `${label}:\n${await ask(question, 100)}\n`;
    digest = { ...digestOf(answers, piece), synopsis };
  }
  const touched = open.map((thread) => ({ thread, share: overlap(thread, piece) })).filter(({ share }) => share >= 0.4);
  for (const { thread } of touched.sort((a, b) => b.share - a.share).slice(0, THREADS_ASKED)) {
    const answer = (await ask(words.thread(thread), 100)).trim();
    const sentence = /[“"「](.{8,})[”"」]/.exec(answer)?.[1] ?? answer.replace(/^(yes|是的?|揭晓了)[\s\p{P}]*/iu, '');
    const isBorneOut = sentence.length >= 8 && holdsWords(piece, sentence) && overlap(thread, sentence) >= 0.25;
    if (isBorneOut && !/^(no\b|没有)/i.test(answer)) digest.resolved.push(thread);
  }
  return digest;
}

/** Nothing where the model gave no usable synopsis, so that the chapter is tried again next time. */
export async function readChapter(
  turn: ActiveTurn,
  text: string,
  open: string[],
  language: Language,
): Promise<Digest | undefined> {
  const { tokens, count } = await allowanceOf(turn, REPLY_TOKENS);
  const most = Math.min(tokens, PIECE_TOKENS);
  const total = count(text);
  const even = Math.min(most, Math.ceil((1.15 * total) / Math.ceil(total / most)));
  const digests: Digest[] = [];
  for (const piece of piecesWithin(text, even, count)) digests.push(await readPiece(turn, piece, open, language));
  const synopsis = digests
    .map((digest) => digest.synopsis)
    .join(' ')
    .trim();
  if (!synopsis) return undefined;
  return {
    synopsis,
    people: digests.flatMap(({ people }) => people),
    places: digests.flatMap(({ places }) => places),
    events: digests.flatMap(({ events }) => events),
    planted: digests.flatMap(({ planted }) => planted),
    resolved: digests.flatMap(({ resolved }) => resolved),
  };
}
