import { tokensOf } from '../../context/budget.ts';
import { fixedPrompt } from '../../context/fixed-prompt.ts';
import { historyOf } from '../../context/history.ts';
import type { ModelMessage } from '../../model/contract.ts';
import { answerOf, type Note, type ToolCall } from '../../protocol/index.ts';
import { readSkill } from '../../skills/skill.ts';
import { overlap } from '../../text/passages.ts';
import { contentOf, givesUp } from '../guards/claims.ts';
import type { Job } from '../guards/job.ts';
import { skillOf } from '../guidance.ts';
import { emptyReply, type Reply } from '../stream.ts';
import { hasMaterial } from './material.ts';

/** A longer chat is quicker, and better remembered, where its cache is: with the tools in view. */
const LONGEST_PLAIN_HISTORY = 400;

const MOST_OF_TASK = 0.5;

const FOUND_BY: Record<string, string> = {
  ls: "The user's folder holds these files",
  find: "These of the user's files have a matching name",
  grep: "The user's files were searched. Each match is given with the name of its file first",
};

/** A call that code makes itself. */
export function replyOf(call: Omit<ToolCall, 'id'>): Reply {
  return { ...emptyReply(), source: 'code', calls: [{ ...call, id: '' }] };
}

/** A frame keeps a document from giving orders to a model with tools. With none to misuse, it only gets copied. */
export function materialOf(notes: Note[]): string[] {
  return notes
    .filter(({ kind }) => kind !== 'skill')
    .map(({ text }) => /\n<(document|transcript)>\n([\s\S]*)\n<\/\1>$/.exec(text)?.[2] ?? text);
}

/** The earlier turns as plain talk, with no calls. Undefined where they are too long for that. */
async function plainHistory({ turn }: Job): Promise<ModelMessage[] | undefined> {
  const { recap, pieces } = historyOf(turn.chat.turns);
  const messages = pieces.flatMap(({ turn: earlier, step }): ModelMessage[] => {
    if (step >= 0 || earlier.id === turn.id || !earlier.briefing) return [];
    const { notes, text } = earlier.briefing;
    const contents = earlier.steps
      .flatMap((entry) => (entry.type === 'assistant' ? entry.calls : []))
      .flatMap(({ arguments: { content } }) => (typeof content === 'string' ? [content] : []));
    return [
      { role: 'user', text: [...materialOf(notes), text].join('\n\n') },
      { role: 'assistant', text: [...contents, answerOf(earlier)].join('\n\n'), calls: [] },
    ];
  });
  return recap || tokensOf(await turn.model(), messages) > LONGEST_PLAIN_HISTORY ? undefined : messages;
}

/** One request with no tools or rules in view: only the persona or a skill, some history, this turn's material, and the question. */
async function ask({ turn, calls }: Job, history: ModelMessage[], question: string): Promise<Reply> {
  const { sections } = fixedPrompt(turn.parts, turn.chat.personaId, await turn.model());
  const found = calls
    .filter(({ outcome }) => outcome.status === 'ok')
    .map(({ call, outcome }) => `${FOUND_BY[call.name] ?? 'The file says'}:\n${outcome.text}`);
  // Its persona may be in English, and it follows that.
  const language = turn.language === 'zh' ? '\n请用中文回答。' : '';
  const persona = sections.flatMap(({ aboutTools, text }) => (aboutTools ? [] : [text])).join('\n\n');
  const { text, reason, usage } = await turn.generate({
    // Beside the material, a skill's steps are taken for more of it, and beside the persona they lose to its manner.
    system: (skillOf(turn)?.text ?? persona) + language,
    messages: [...history, { role: 'user', text: [...found, ...materialOf(turn.notes), question].join('\n\n') }],
    show: true,
    cutLoops: true,
  });
  return { ...emptyReply(), text, usage, reason: reason === 'length' ? 'length' : 'stop' };
}

/** With the tool list before it, a weak model talks about the tools. `atAnyCost` goes on without a history that is too long. */
export async function answerApart(job: Job, atAnyCost: boolean): Promise<Reply | undefined> {
  const history = await plainHistory(job);
  return history || atAnyCost || hasMaterial(job) ? ask(job, history ?? [], job.turn.text) : undefined;
}

/** Writing apart from calling: inside a call's JSON it writes a title and stops, so it writes prose and code makes the call. */
export async function composeApart(
  job: Job,
  place: { path: string; append?: true },
  task: string,
): Promise<Reply | undefined> {
  const skill = skillOf(job.turn)?.source;
  const purpose = skill && `${readSkill(skill, job.turn.language).description}, as the instructions say.`;
  // In a long chat, "it" may be something that was said there.
  const history = (await plainHistory(job)) ?? (hasMaterial(job) || job.request.creative ? [] : undefined);
  if (!history) return undefined;
  const reply = await ask(job, history, purpose ? `${task}\n\n${purpose}` : task);
  job.turn.show({ replace: true });
  const content = contentOf(reply.text);
  // What is cut short, or is no piece at all, is left to an opened call, which can be continued.
  const isEcho = overlap(content, task) > MOST_OF_TASK && content.length < task.length * 2 && place.append;
  if (reply.reason === 'length' || !content.trim() || isEcho || givesUp(reply.text)) return undefined;
  return { ...replyOf({ name: 'write', arguments: { ...place, content } }), source: 'model', usage: reply.usage };
}
