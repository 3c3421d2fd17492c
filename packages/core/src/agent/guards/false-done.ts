import { KohanaError } from '../../errors.ts';
import type { Opening } from '../ask-model.ts';
import type { Reply } from '../stream.ts';
import { announcesStep, asksUser, claimsIn, contentOf, givesUp, isOwnDeed, promisesChange } from './claims.ts';
import { fileNamesIn } from './file-names.ts';
import type { Job } from './job.ts';
import { callFor, inWords } from './openings.ts';
import { isChange } from './request.ts';

/** What to do with a reply that has no call, where it cannot simply stand. */
export interface Verdict {
  marks?: { withdrawn?: true; unsent?: true };
  retry?: { reason: string; nudge?: string; opening: Opening };
  /** Runs after the reply is logged, and fails the turn. */
  conclude?(): never;
}

const REMEMBERED_TURNS = 20;
const LONGEST_PROMISE = 160;

/** Where code saw no order: the claim is of a file that is not there, or of a first change that was never made. */
async function isBaseless(job: Job, claims: string[]): Promise<boolean> {
  const deeds = claims.filter(isOwnDeed);
  const changes = job.turn.chat.turns.slice(-REMEMBERED_TURNS).flatMap((turn) => turn.changes);
  if (job.request.mayChange && changes.length === 0 && deeds.some((deed) => /^\W*(?:\w+\W+)?I\b|我已/.test(deed)))
    return true;
  const named = await fileNamesIn(deeds.join('\n'), (name) => job.exists(name));
  return named.some(({ name, exists }) => !exists && !changes.some(({ path }) => path.endsWith(name)));
}

function failUndone({ turn, request, unsaved, unsavedText, hasChanged }: Job): never {
  const { action, subject } = request;
  if (unsavedText.trim() && (action === 'write' || action === 'append' || !action)) {
    const path = unsaved[0]?.name ?? subject ?? (turn.language === 'zh' ? '未命名.md' : 'untitled.md');
    const offer = {
      zh: `这是没能保存的文字：\n\n${unsavedText}`,
      en: `This is the text that was not saved:\n\n${unsavedText}`,
    };
    turn.chat.showCard(turn.id, 'unsaved', offer, { content: unsavedText, path });
  }
  const missing = unsaved.map(({ name }) => name).join(', ');
  throw new KohanaError(
    'NOTHING_DONE',
    hasChanged
      ? { zh: `${missing} 没有保存。请再试一次。`, en: `${missing} was not saved. Please try again.` }
      : {
          zh: '没有保存任何内容，也没有改动任何文件。请再试一次，或换个说法。',
          en: 'Nothing was saved, and no file was changed. Try again, or put it another way.',
        },
  );
}

/** Holds a reply to what the log says was done: one nudge, and then the plain truth. */
export class FalseDone {
  private hasNudged = false;

  constructor(private readonly job: Job) {}

  async judge({ text, reason }: Reply): Promise<Verdict | undefined> {
    const { job } = this;
    const { action } = job.request;
    const claims = claimsIn(text);
    const isClaimFalse = claims.length > 0 && (job.isUndone || (!job.hasChanged && (await isBaseless(job, claims))));
    // An error said back is advice to the model, which a user can take for a report.
    const isFalse = isClaimFalse || (job.isUndone && job.isEcho(text)) || this.onlyPromises(text);
    if (!isFalse && !this.stopsShort(text)) return undefined;

    const content = job.isEcho(text) ? '' : contentOf(text);
    if (content.length > job.unsavedText.length) job.unsavedText = content;
    if (!this.hasNudged && !job.wasRefused) {
      this.hasNudged = true;
      const call = callFor(job.request, job.unsaved);
      const fault =
        isChange(action) || isFalse
          ? 'Nothing has been saved or changed yet: no tool call did it.'
          : 'You have not looked yet.';
      const isWorthless = isFalse || givesUp(text) || !content;
      return {
        marks: isWorthless ? { withdrawn: true } : undefined,
        retry: { reason: isFalse ? 'false-done' : 'no-call', nudge: `${fault} ${inWords(call)}`, opening: { call } },
      };
    }
    if (!isFalse && (!isChange(action) || reason === 'length')) return undefined;
    return { marks: isFalse ? { withdrawn: true } : undefined, conclude: () => failUndone(job) };
  }

  /** Where code saw no order, a reply that is just "I will rename it" still tells the user that there was one. */
  private onlyPromises(text: string): boolean {
    const { request, hasChanged, wasRefused } = this.job;
    if (request.action || !request.isAboutFiles || hasChanged || wasRefused || asksUser(text)) return false;
    return text.length < LONGEST_PROMISE && promisesChange(text);
  }

  /** A reply that looked, found nothing to change and says so does not; nor does a question to the user. */
  private stopsShort(text: string): boolean {
    const { request, calls, unsaved, isUndone, wasRefused } = this.job;
    const isPending = isUndone || (request.action !== undefined && calls.length === 0);
    if (!isPending || wasRefused || asksUser(text)) return false;
    return announcesStep(text) || givesUp(text) || calls.length === 0 || unsaved.length > 0;
  }
}
