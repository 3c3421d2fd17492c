import { answerOf } from '../../protocol/index.ts';
import { keyTerms, overlap } from '../../text/passages.ts';
import { contentOf } from '../guards/claims.ts';
import type { Job } from '../guards/job.ts';
import { FILE, sentenceOf } from '../guards/orders.ts';
import type { Reply } from '../stream.ts';
import { composeApart, replyOf } from './apart.ts';
import { appendApart, createApart } from './revising.ts';

/** The part of a message that says where to save, which only makes a model talk about files. */
const SAVING_CLAUSE =
  /(?:[,.;?!]|\band|\bthen|^)\s*(?:please\s+)?(?:save|put|store|call it|name it|it should go|use the write tool)\b[^\n]*$|\s(?:[-=]?>|→)[^\n]*$|[，。,]\s*(?:并且?|然后|再)?(?:使用|保存|存|文件名)[^\n]*$/i;
const PROSE_NAME = /\.(?:md|markdown|txt)$/i;
/** The message gives the words themselves, which an opened call copies better than prose does. */
const DICTATES = /""|\b(?:empty|blank|containing|that says|with the (?:words?|text|line))\b|内容[是为：]|空白?的?文件/i;
const POINTS_AT_TEXT = /\b(?:this|these|following|down|saying|says|text|contents?)\b|这|以下|下面|内容|记下/i;
const WANTS_WORK =
  /\b(?:short\w*|summar\w+|translat\w+|draft|compose|turn|fix|correct|sort|rewrite|but|with|without|only|list of)\b|[改译]|写(?![到入进])|总结|整理|但|只/i;
const SAVES_LAST_ANSWER =
  /\b(?:save|put|store|keep|write) (?:(?:it|that|this|them|those)(?: \w+){0,2}?|the((?: \w+){1,2}?))(?: (?:as|to|in|into)\b|\W*$)|(?:把(.{1,12}?))?(?:保存|存)(?:[到为成进]|下来|一下|起来)/i;
const ASKS_FOR_MORE =
  /\b(?:another|more|second|next) (?:paragraph|verse|stanza|section|scene)s?\b|再[加写补].{0,2}[段节]/i;
const ASKS_FOR_NEW =
  /\b(?:write|make|give|create|think of|come up with) (?:me )?(?:an?|another|some|one|two|three|\d+)\b/i;

/** Text that is to be saved as it stands: what follows a colon, or the last answer. A model that copies it loses its line ends. */
function textGiven({ turn, said, request }: Job): string | undefined {
  const [order = '', ...rest] = sentenceOf(said, request.files).split(/[:：](?!\d|\/\/)/);
  if (WANTS_WORK.test(order) || ASKS_FOR_NEW.test(order) || request.files.some(({ exists }) => exists))
    return undefined;
  if (rest.length > 0) {
    const afterName = turn.text.slice(request.targets[0]?.end);
    const dictated = /^[^:：\n]{0,30}[:：]\s*(\S[\s\S]*)/.exec(afterName)?.[1];
    // A paste too long for the window is an attachment by now, and the message only its ends.
    return dictated && turn.attachments.length === 0 && order.includes(FILE) && POINTS_AT_TEXT.test(order)
      ? `${dictated.trimEnd()}\n`
      : undefined;
  }
  const earlier = turn.chat.turnsBefore(turn.id).findLast(({ briefing }) => briefing);
  const isWords = earlier?.outcome === 'completed' && earlier.changes.length === 0;
  const saving = SAVES_LAST_ANSWER.exec(order);
  if (!isWords || !saving || DICTATES.test(order)) return undefined;
  // "The poem" is the last answer only if that is what the last turn was about.
  const thing = (saving[1] ?? saving[2] ?? '').replace(
    /\b(?:answer|reply|text|result|above|down)\b|刚才|上面|回答|内容|结果|[首段篇]/gi,
    '',
  );
  const isMeant = keyTerms(thing).length === 0 || overlap(thing, `${earlier.text}\n${answerOf(earlier)}`) > 0;
  return isMeant ? contentOf(answerOf(earlier)) : undefined;
}

/** The `write` of a new file, where code has its text or can get it with no tools in view. */
export async function saveApart(job: Job, path: string): Promise<Reply | undefined> {
  if (job.request.targets.length > 1) return undefined;
  const content = textGiven(job);
  if (content) return replyOf({ name: 'write', arguments: { path, content } });
  const { said, request, turn } = job;
  if (DICTATES.test(sentenceOf(said, request.files))) return undefined;
  const task = turn.text.replace(SAVING_CLAUSE, '').trim();
  if (PROSE_NAME.test(path) && task) return composeApart(job, { path }, task);
  // A code block is asked for with no history.
  return turn.chat.turnsBefore(turn.id).some(({ briefing }) => briefing) ? undefined : createApart(job, path);
}

/** The `write` that adds to a file. More of a piece is composed; asked to go on in a code block, it copies the request. */
export function addApart(job: Job, path: string): Promise<Reply | undefined> {
  const isComposed = ASKS_FOR_MORE.test(job.said) && !/[:："“「]/.test(job.said);
  if (!isComposed) return appendApart(job, path);
  return composeApart(
    job,
    { path, append: true },
    `${job.turn.text}\nWrite the next part of the piece, and only that.`,
  );
}
