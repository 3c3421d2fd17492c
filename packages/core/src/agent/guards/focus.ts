import { fixedPrompt } from '../../context/fixed-prompt.ts';
import type { ChatModel } from '../../model/contract.ts';
import type { Reply } from '../stream.ts';
import { contentOf, givesUp } from './claims.ts';
import type { Job } from './job.ts';

/** The part of a message that says where to save, which only makes a model talk about files. */
const SAVING_CLAUSE =
  /(?:[,.;?!]|\band|\bthen|^)\s*(?:please\s+)?(?:save|put|store|use the write tool)\b[^\n]*$|[，。,]\s*(?:并且?|然后|再)?(?:使用|保存|存|文件名)[^\n]*$/i;

const FOUND_BY: Record<string, string> = {
  ls: "The user's folder holds these files",
  find: "These of the user's files have a matching name",
  grep: "The user's files were searched. Each match is given with the name of its file first",
};

/** A frame keeps a document from giving orders to a model with tools. With none to misuse, it only gets copied. */
function unframed(note: string): string {
  return /\n<(document|transcript)>\n([\s\S]*)\n<\/\1>$/.exec(note)?.[2] ?? note;
}

/** One request with no tools, rules or history in view: only the persona, this turn's material, and the question. */
async function ask({ turn, calls }: Job, model: ChatModel, question: string): Promise<Reply> {
  const sections = fixedPrompt(turn.parts, turn.chat.personaId, model).sections.filter(({ aboutTools }) => !aboutTools);
  const found = calls.map(({ call, outcome }) => `${FOUND_BY[call.name] ?? 'The file says'}:\n${outcome.text}`);
  const text = [...turn.notes.map((note) => unframed(note.text)), ...found, question].join('\n\n');
  const request = {
    system: sections.map((section) => section.text).join('\n\n'),
    messages: [{ role: 'user' as const, text }],
  };
  return { ...(await turn.generate({ ...request, show: true, cutLoops: true })), reasoning: '', calls: [] };
}

/** With the tool list before it, a weak model talks about the tools and not about the material. */
export function answerApart(job: Job, model: ChatModel): Promise<Reply> {
  return ask(job, model, job.turn.text);
}

/** Writing apart from calling: inside a call's JSON it writes a title and stops, so it writes prose and code makes the call. */
export async function composeApart(job: Job, model: ChatModel, path: string): Promise<Reply | undefined> {
  const task = job.turn.text.replace(SAVING_CLAUSE, '').trim();
  if (!task) return undefined;
  const reply = await ask(job, model, task);
  job.turn.show({ replace: true });
  const content = contentOf(reply.text);
  // What is cut short, or is no piece at all, is left to an opened call, which can be continued.
  if (reply.reason === 'length' || !content.trim() || givesUp(reply.text)) return undefined;
  return { ...reply, text: '', calls: [{ id: '', name: 'write', arguments: { path, content } }] };
}
