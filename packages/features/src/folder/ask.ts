/**
 * Answers a question from a whole folder. The model is shown one passage at a time and says whether it holds the answer,
 * since with several in view a small model mixes them up. Code then quotes the file and checks the answer against it.
 */
import {
  type ActiveTurn,
  type Citation,
  classify,
  type Localized,
  notesInHistory,
  placeOf,
  shortened,
  type Verdict,
} from '@kohana/core';
import { bearsOut, citationIn, type Hit } from './citation.ts';
import type { FolderIndex } from './folder-index.ts';
import { joined, unreadFiles } from './gaps.ts';
import { linesIn } from './passages.ts';
import prompt from './prompts/answer.json' with { type: 'json' };
import { retrieve } from './retrieve.ts';

const ALWAYS_READ = 5;
const MOST_FILES_CITED = 3;
const MOST_UNREAD_NAMED = 5;
const MOST_MEMORIES = 16;
/**
 * The chance of a "yes" at which no further passage is read, at which the model's answer is given, at which the passage
 * is cited before better matches, and at which it is still shown. For a passage that lacks the answer, the chance is mostly next to nothing.
 */
const CHANCE = { sure: 0.8, likely: 0.5, rival: 0.1, possible: 0.01 };

const ONLY_QUOTED = { zh: '文件里是这样写的：', en: 'This is what the file says:' };
const UNSURE = {
  zh: '没有找到确切的答案。最可能有关的是这一处，请你看看：',
  en: 'I found no certain answer. This is the likeliest place, for you to check:',
};

export interface Question {
  text: string;
  /** The turn before, and the files that it used. */
  earlier?: { asked: string; answer: string; files: string[] };
  /** What to leave to the conversation: a question that the user's own words answer, or any that no file does. */
  leaves?: 'known' | 'unanswered';
}

function judge(turn: ActiveTurn, { text, earlier }: Question, heading: string, passage: string) {
  const before = earlier ? `Asked before: ${earlier.asked}\n` : '';
  return classify(turn, prompt, `[${heading}]\n${passage}\n${before}Question: ${shortened(text)}`, ['yes', 'no']);
}

/** The passages that may hold the answer, the likeliest first. Those far down the list are read only for want of one. */
async function passagesThatAnswer(turn: ActiveTurn, question: Question, hits: Hit[]) {
  const possible: { hit: Hit; verdict: Verdict<'yes' | 'no'>; chance: number }[] = [];
  for (const [at, hit] of hits.entries()) {
    const isEnough =
      at >= ALWAYS_READ && (question.leaves === 'unanswered' || possible.some(({ chance }) => chance >= CHANCE.likely));
    if (isEnough) break;
    turn.progress({ zh: '正在读找到的段落', en: 'Reading the passages' }, at, hits.length);
    const verdict = await judge(turn, question, hit.heading, hit.text);
    const chance = verdict?.chanceOf('yes') ?? 0;
    if (verdict && chance >= CHANCE.possible) possible.push({ hit, verdict, chance });
    if (chance >= CHANCE.sure) break;
  }
  return possible.sort((a, b) => b.chance - a.chance);
}

/** Whether memories or the last reply hold the answer. A near memory is sent only once in a chat, so earlier notes count. */
async function isKnown(turn: ActiveTurn, question: Question): Promise<boolean> {
  const latest = new Map([...notesInHistory(turn.chat.turns), ...turn.notes].map((note) => [note.source, note]));
  const memories = [...latest.values()].filter(({ kind }) => kind.endsWith('memory')).slice(-MOST_MEMORIES);
  const said = [...memories.map(({ text }) => text), question.earlier?.answer ?? ''].join('\n').trim();
  return said !== '' && (await judge(turn, question, 'notes', said))?.label === 'yes';
}

function showCitations(turn: ActiveTurn, source: Citation | undefined, others: Citation[]): void {
  if (!source && others.length === 0) return;
  const line = (citation: Citation): Localized => {
    const { zh, en } = placeOf(citation);
    return { zh: `- ${zh}：「${citation.quote}」`, en: `- ${en}: “${citation.quote}”` };
  };
  const text = joined([
    source && { zh: '出处（原文）：', en: "Source, in the file's own words:" },
    source && line(source),
    others.length > 0 && { zh: '相近的段落：', en: 'Near passages:' },
    ...others.map(line),
  ]);
  turn.chat.showCard(turn.id, 'citations', text, { source, others });
}

/** False where the question is left to the conversation, and nothing was said. */
export async function askFolder(turn: ActiveTurn, folder: FolderIndex, question: Question): Promise<boolean> {
  const { text, earlier, leaves } = question;
  const { hits, wordings, coverage, caveat } = await retrieve(turn, folder, text, earlier?.files ?? []);
  const [found, ...rivals] = await passagesThatAnswer(turn, question, hits);
  const isLikely = found !== undefined && found.chance >= CHANCE.likely;
  if (!isLikely && leaves && (leaves === 'unanswered' || (await isKnown(turn, question)))) return false;

  const asked = wordings.join(' ');
  let source: Citation | undefined;
  if (found) {
    const { hit, verdict } = found;
    const said = await verdict.details();
    source = citationIn(hit, asked, said);
    // The logged read is audited, and keeps the passage in the conversation. Of a scan it would set off minutes of OCR.
    if (!coverage.unread.some((unread) => unread.source === hit.source)) {
      const lines = { offset: hit.place.line, limit: linesIn(hit.text) + 1 };
      await turn.call([{ name: 'read', arguments: { path: hit.source, ...lines } }]);
    }
    if (isLikely && bearsOut(hit, text, said)) turn.reply(said, 'model');
    else turn.reply((isLikely ? ONLY_QUOTED : UNSURE)[turn.language]);
  } else {
    const files = coverage.files - coverage.waiting;
    const notFound = {
      zh: `没有找到：查了 ${files} 个文件，没有查到能回答这个问题的原文。`,
      en: `Not found: no passage turned up that answers this. Files searched: ${files}.`,
    };
    turn.reply(notFound[turn.language]);
  }
  // The best match is cited whatever the model made of it.
  const near = [
    ...hits.slice(0, 1),
    ...rivals.filter(({ chance }) => chance >= CHANCE.rival).map(({ hit }) => hit),
    ...hits,
  ];
  const others = near
    .filter((hit, at) => hit.source !== source?.path && near.findIndex((first) => first.source === hit.source) === at)
    .slice(0, MOST_FILES_CITED - Number(Boolean(source)))
    .map((hit) => citationIn(hit, asked));
  showCitations(turn, source, others);
  const notice = joined([caveat.en !== '' && caveat, !isLikely && unreadFiles(coverage, MOST_UNREAD_NAMED)]);
  if (notice.en) turn.chat.showCard(turn.id, 'notice', notice, { tone: 'info' });
  return true;
}
