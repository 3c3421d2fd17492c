// Has the model summarise the turns that leave the history.

import { clip } from '../base/text/clip.ts';
import { languageOf } from '../base/text/language.ts';
import { cutMiddle, piecesWithin } from '../base/text/tokens.ts';
import type { ChatModel, ModelMessage } from '../contracts/model.ts';
import type { ActiveTurn } from '../contracts/turn.ts';
import type { Budget } from './budget.ts';
import type { Piece } from './history.ts';

/** Each piece costs the user a wait; where there are more, the older ones are digested by code. */
const MOST_MODEL_PIECES = 3;
const SHORTEST_SUMMARY = 20;

const INSTRUCTION = {
  zh: '把下面的旧摘要和对话合并成一份简短的新摘要。保留人名、数字、文件名、用户的要求、已做的决定和未完成的事。只写摘要。',
  en: 'Merge the old summary and the conversation below into one short new summary. Keep names, numbers, file names, what the user asked for, decisions, and unfinished work. Write only the summary.',
};

function lineOf(message: ModelMessage, characters: number): string {
  if (message.role === 'tool') return `Result: ${clip(message.text, Math.min(characters, 160))}`;
  if (message.role === 'user') return `User: ${clip(message.text, characters * 2)}`;
  const calls = message.calls.map(
    ({ name, arguments: given }) => `[${name} ${clip(String(given.path ?? given.cmd ?? ''), 60)}]`,
  );
  return `Assistant: ${[clip(message.text, characters), ...calls].join(' ').trim()}`;
}

/** The notes that rode with a message are left out: they can be had again, and would crowd out what was said. */
function transcriptOf(pieces: Piece[], characters: number): string {
  return pieces
    .flatMap(({ turn, step, messages }): ModelMessage[] => {
      if (step < 0) return [{ role: 'user', text: turn.briefing?.text ?? '' }];
      return messages.filter(({ role }) => role !== 'user');
    })
    .map((message) => lineOf(message, characters))
    .join('\n');
}

/** The summary so far, with `dropped` worked in. It falls back on a digest made by code, so only a stop makes it fail. */
export async function summarise(
  turn: ActiveTurn,
  model: ChatModel,
  budget: Budget,
  earlier: string,
  dropped: Piece[],
): Promise<string> {
  const count = (text: string) => model.countTokens(text);
  const size = Math.min(1024, Math.floor(budget.window / 28));
  const digest = (summary: string, text: string) => cutMiddle(`${summary}\n${text}`.trim(), size, count);
  const transcript = transcriptOf(dropped, 400);
  const all = piecesWithin(transcript, Math.floor(budget.window / 3), count);
  const pieces = all.slice(-MOST_MODEL_PIECES);
  const system = INSTRUCTION[model.info.englishOnly ? 'en' : languageOf(transcript, turn.language)];
  let summary = all.length > pieces.length ? digest(earlier, all.slice(0, -MOST_MODEL_PIECES).join('')) : earlier;
  try {
    for (const [index, piece] of pieces.entries()) {
      turn.progress({ zh: '正在整理较早的对话', en: 'Summarising the earlier conversation' }, index, pieces.length);
      const text = `<summary>\n${summary}\n</summary>\n<conversation>\n${piece}\n</conversation>\n\n${system}`;
      const reply = await turn.generate({
        system,
        messages: [{ role: 'user', text }],
        sampling: { ...turn.plan.sampling, temperature: 0.2 },
        maxOutput: size,
        thinking: false,
        purpose: 'side',
        cutLoops: true,
      });
      const written = reply.text.trim();
      if (written.length < SHORTEST_SUMMARY) throw new Error('The model wrote no summary.');
      summary = cutMiddle(written, size, count);
    }
    return summary;
  } catch {
    turn.signal.throwIfAborted();
    return digest(earlier, transcriptOf(dropped, 50));
  }
}
