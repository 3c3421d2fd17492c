/**
 * Answers a question, and changes nothing: picks the files, reads them, and asks the model with only those in view.
 * Where the answer takes a sum or a date, the model gives the expression and code the result.
 */
import { allowanceOf, likeliest, listOfPaths, type Step, type StepEnd } from '@kohana/core';
import { differenceOf } from './difference.ts';
import { backgroundOf, broughtBy, partThatMatters, today } from './material.ts';
import prompt from './prompts/answer.json' with { type: 'json' };
import { sayNotFound } from './talk.ts';
import { DATE_GRAMMAR, sumGrammarFor, workingOf } from './working.ts';

const MOST_FILES = 4;
const SHORT_CHARACTERS = 300;
const MOST_CHARACTERS = 6000;
const LEAST_CHANCE_OF_TALK = 0.1;
/** Without it a small model retells the file. */
const OPINION = {
  zh: '说出你的看法，引用原文的字句作依据，再给一条建议。',
  en: 'Give your view, quote the words that it rests on, and suggest one thing.',
};

async function workingFor(step: Step, question: string): Promise<{ said: string; working: string } | undefined> {
  if (['review', 'find'].includes(step.label)) return undefined;
  const ways = ['Sum', 'Date', 'Answer'];
  // The reading saw the same request, and has a say.
  const forWorking = 1 + 20 * step.probabilityOf('calculate') ** 2;
  const { item: way } = likeliest(ways, await step.choose(prompt, question, ways), [forWorking, forWorking, 1]);
  if (way === 'Answer') return undefined;
  const canHold = (await step.turn.model()).info.constraints.includes('grammar');
  const { text } = await step.complete(prompt, question, {
    replyStart: `${way}:`,
    constraint: canHold ? { grammar: way === 'Date' ? DATE_GRAMMAR : sumGrammarFor(question) } : undefined,
    maxOutput: 400,
    stopWhen: (written) => written.includes('\n'),
  });
  const said = text.split('\n')[0] ?? '';
  const working = workingOf(said.replace(`${way}:`, '').trim(), step.turn.language);
  return working ? { said, working } : undefined;
}

/** `established` is what code has found, and is shown after the model's words. */
async function answerFrom(step: Step, material: string[], established?: string): Promise<StepEnd> {
  const { turn, request } = step;
  const isOpinion = step.probabilityOf('review') >= 0.5;
  const question = [
    ...backgroundOf(step),
    ...material,
    `(${today()}) ${request}${isOpinion ? `\n${OPINION[turn.language]}` : ''}`,
  ].join('\n\n');
  const { said, working } = (await workingFor(step, question)) ?? {};
  const result = working?.split(/ [=≈] /).at(-1);
  const replyStart = `${working ? `${said}\nResult: ${result}\n` : ''}${turn.language === 'zh' ? 'Answer（中文）:' : 'Answer:'}`;
  const { text, reason } = await step.complete(prompt, question, {
    replyStart,
    sampling: turn.plan.sampling,
    show: 'new',
  });
  turn.reply(text.slice(replyStart.length).trim(), 'model');
  for (const fact of [working, established]) if (fact) turn.reply(fact);
  return reason === 'length' ? 'length' : 'done';
}

async function roomFor(step: Step, files: number): Promise<number> {
  const { tokens, count } = await allowanceOf(step.turn);
  // A character can be more than a token.
  return Math.max(500, Math.min(MOST_CHARACTERS, (tokens - count(JSON.stringify(prompt))) / 1.5) / files);
}

export async function answer(step: Step): Promise<StepEnd> {
  const { turn, facts, label, request } = step;
  const isSum = label === 'calculate';
  const brought = broughtBy(step);
  if (brought.length > 0) return isSum ? answerFrom(step, brought) : 'chat';
  const hasOwnFigures = isSum && facts.likely.length === 0 && (request.match(/\d+/g) ?? []).length > 1;
  const files = hasOwnFigures
    ? []
    : await step.pickFiles({ question: 'Which files hold the answer?', most: MOST_FILES });
  if (files.length === 0) {
    if (isSum && /\d/.test(request)) return answerFrom(step, []);
    const mayBeKnown = label === 'review' || facts.last || turn.notes.some(({ kind }) => kind.endsWith('memory'));
    return mayBeKnown || step.probabilityOf('chat') >= LEAST_CHANCE_OF_TALK ? 'chat' : sayNotFound(step);
  }
  // Reading one file more can do no harm, and the model picked from a line of each.
  const [best] = facts.files;
  if (best && label !== 'find' && files.every(({ score }) => score < best.score)) files.unshift(best);
  // Nor can a short rival, where the request does not name its file.
  const rival = facts.files.find((file) => !files.includes(file));
  const isGuess = label !== 'find' && files.length === 1 && files[0]?.named === 0 && !facts.last;
  const length = rival && isGuess ? (await step.peek(rival.path)).length : 0;
  if (rival?.score && length > 0 && length <= SHORT_CHARACTERS) files.push(rival);
  const room = await roomFor(step, files.length);
  const material: string[] = [];
  const partial: string[] = [];
  for (const { path } of files) {
    const { text } = await step.read(path);
    material.push(`File ${path}:\n${partThatMatters(text, request, room)}`);
    if (text.length > room) partial.push(path);
  }
  const caveat = {
    zh: `（${partial.join('、')} 很长，只看了其中相关的段落。）`,
    en: `(${partial.join(', ')} is long, so only the passages that match were read.)`,
  };
  const paths = listOfPaths(
    files.map(({ path }) => path),
    turn.language,
  );
  const source = { zh: `看的是 ${paths}。`, en: `Read from ${paths}.` }[turn.language];
  return answerFrom(step, material, partial.length > 0 ? `${source} ${caveat[turn.language]}` : source);
}

export async function compare(step: Step): Promise<StepEnd> {
  if (broughtBy(step).length > 0) return 'chat';
  const [first, second] = await step.pickFiles({ question: 'Which two files are to be compared?', least: 2, most: 2 });
  if (!first || !second) return sayNotFound(step);
  const [a, b] = [(await step.read(first.path)).text, (await step.read(second.path)).text];
  const room = await roomFor(step, 2);
  const { shown, sides } = await differenceOf([first.path, a], [second.path, b], step.turn.language);
  if (sides.length > 0)
    return answerFrom(
      step,
      sides.map((side) => side.slice(0, room)),
      shown,
    );
  step.turn.reply(shown);
  return 'done';
}
