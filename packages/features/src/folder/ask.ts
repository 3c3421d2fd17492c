/**
 * Answers a question from a whole folder: finds passages, has the model quote one and answer, and checks the quotation
 * and the figures. An answer that no file's words bear out is not shown.
 */
import {
  type ActiveTurn,
  allowanceOf,
  type Citation,
  complete,
  guidanceOf,
  type Localized,
  notesInHistory,
  placeOf,
} from '@kohana/core';
import type { FolderIndex } from './folder-index.ts';
import { joined, unreadFiles } from './gaps.ts';
import { linesIn } from './passages.ts';
import prompt from './prompts/answer.json' with { type: 'json' };
import { bearsOutFigures, citationNear, citationOf, type Hit, spanQuoted } from './quotation.ts';
import { retrieve } from './retrieve.ts';

const MOST_FILES_CITED = 3;
const MOST_UNREAD_NAMED = 5;
const MOST_MEMORIES = 16;
const REPLY_TOKENS = 300;
const REPLY = /^\W*Quote\W*?[:：](.*?)(?:\n\W*Answer[^:：\n]*[:：](.*))?$/is;

export interface Question {
  text: string;
  /** The turn before, and the files that it used. */
  earlier?: { said: string; files: string[] };
  /** It may have been talk and no question about files, so finding nothing is left unsaid. */
  mayBeTalk?: boolean;
}

/** The answer may lie in what the user has said, and not in a file. A near memory is sent only once in a chat. */
function knownBeside(turn: ActiveTurn, { earlier }: Question): string {
  const notes = [...notesInHistory(turn.chat.turns), ...turn.notes];
  const latest = [...new Map(notes.map((note) => [note.source, note])).values()];
  const near = latest.filter(({ kind }) => kind === 'near-memory').slice(-MOST_MEMORIES);
  return [guidanceOf(turn), ...near.map(({ text }) => text), earlier?.said].filter(Boolean).join('\n');
}

async function askModel(turn: ActiveTurn, question: string, known: string, hits: Hit[]) {
  const { tokens, count } = await allowanceOf(turn, REPLY_TOKENS);
  let room = tokens - count(known);
  const passages = hits
    .map(({ heading, text }) => `[${heading}]\n${text}`)
    .filter((passage, at) => {
      room -= count(passage);
      return at === 0 || room >= 0;
    });
  const asked = [known, ...passages, `Question: ${question}`].filter(Boolean).join('\n\n');
  turn.progress({ zh: '正在读找到的段落', en: 'Reading the passages' });
  const { text } = await complete(turn, prompt, asked, {
    maxOutput: REPLY_TOKENS,
    cutLoops: true,
    stopWhen: (said) => /^\s*None\b|\nAnswer.*\S\n/.test(said),
  });
  const [, quote = '', answer = ''] = REPLY.exec(text.replaceAll('**', '')) ?? [];
  return { quote, answer: answer.trim().split('\n')[0] ?? '' };
}

function showCitations(turn: ActiveTurn, source: Citation | undefined, others: Citation[]): void {
  if (!source && others.length === 0) return;
  const line = (citation: Citation): Localized => {
    const { zh, en } = placeOf(citation);
    return { zh: `- ${zh}：「${citation.quote}」`, en: `- ${en}: “${citation.quote}”` };
  };
  const text = joined([
    source && { zh: '出处（已与原文核对）：', en: 'Source, checked against the file:' },
    source && line(source),
    others.length > 0 && { zh: '相近的段落：', en: 'Near passages:' },
    ...others.map(line),
  ]);
  turn.chat.showCard(turn.id, 'citations', text, { source, others });
}

/** False where nothing was found and nothing said. */
export async function askFolder(turn: ActiveTurn, folder: FolderIndex, question: Question): Promise<boolean> {
  const { text, earlier } = question;
  const { hits, wordings, coverage, caveat } = await retrieve(turn, folder, text, earlier?.files ?? []);
  const known = knownBeside(turn, question);
  const { quote, answer } =
    hits.length > 0 || known ? await askModel(turn, text, known, hits) : { quote: '', answer: '' };
  const found = citationOf(quote, hits);
  if (!found && answer && spanQuoted(known, quote) && bearsOutFigures(`${known} ${text}`, answer)) {
    turn.reply(answer, 'model');
    return true;
  }
  if (!found && question.mayBeTalk) return false;

  if (found) {
    const { source, place, heading, text: passage } = found.hit;
    // The logged read is audited, and keeps the passage in the conversation. Of a scan it would set off minutes of OCR.
    if (!coverage.unread.some((unread) => unread.source === source))
      await turn.call([{ name: 'read', arguments: { path: source, offset: place.line, limit: linesIn(passage) + 1 } }]);
    if (answer && bearsOutFigures(`${heading} ${passage} ${text}`, answer)) turn.reply(answer, 'model');
    else turn.reply({ zh: '文件里是这样写的：', en: 'This is what the file says:' }[turn.language]);
  } else {
    const files = coverage.files - coverage.waiting;
    const notFound = {
      zh: `没有找到：查了 ${files} 个文件，没有查到能回答这个问题的原文。`,
      en: `Not found: no passage turned up that answers this. Files searched: ${files}.`,
    };
    turn.reply(notFound[turn.language]);
  }
  const others = hits
    .filter(({ source }, at) => source !== found?.hit.source && hits.findIndex((hit) => hit.source === source) === at)
    .slice(0, MOST_FILES_CITED - Number(Boolean(found)))
    .map((hit) => citationNear(hit, wordings.join(' ')));
  showCitations(turn, found?.citation, others);
  const notice = joined([caveat.en !== '' && caveat, !found && unreadFiles(coverage, MOST_UNREAD_NAMED)]);
  if (notice.en) turn.chat.showCard(turn.id, 'notice', notice, { tone: 'info' });
  return true;
}
