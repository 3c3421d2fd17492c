import { join } from 'node:path';
import { readDocument } from '@kohana/documents';
import { workbench } from '../../tools/test/workbench.ts';
import { createSheetSteps } from '../src/sheets/index.ts';

export const MARKS = '姓名,班级,分数\n张三,一班,90\n李四,二班,缺考\n王五,一班,71\n';

/** Runs the step for a label over the real tools. The model follows `script`; with several, one for each query. `answer` is its yes or no, and `wishes` what each clause asks for. */
export async function run(
  label,
  request,
  script,
  files = { '成绩.csv': MARKS },
  answer = 'no',
  wishes = {},
  signal = undefined,
) {
  const k = await workbench(files);
  const [scripts, replies, questions] = [[script].flat(), [], []];
  const facts = Object.keys(files).map((path) => ({ path, named: 1, score: 3 }));
  const step = {
    label,
    request,
    probabilityOf: (other) => Number(other === label),
    facts: { files: facts, likely: facts },
    turn: {
      text: request,
      language: 'zh',
      signal,
      attachments: [],
      notes: [],
      reply: (text) => replies.push(text),
      async call(calls) {
        const outcomes = [];
        for (const call of calls) outcomes.push(await k.use(call.name, call.arguments));
        return outcomes;
      },
    },
    pickFiles: async ({ most, among = () => true }) => facts.filter(among).slice(0, most),
    peek: async (path) => files[path],
    read: (path) => readDocument(join(k.workspace, path)),
    choose: async (_prompt, question, choices, said) =>
      choices.map((choice) =>
        Number(said ? scripts.some((one) => one.startsWith(said + choice)) : choice === (wishes[question] ?? answer)),
      ),
    async complete(_prompt, question) {
      questions.push(question);
      return { text: scripts.length > 1 ? scripts.shift() : scripts[0], reason: 'stop' };
    },
  };
  let end = 'pass';
  for (const kind of createSheetSteps(undefined).steps.filter(({ labels }) => label in labels))
    if (end === 'pass') end = await kind.run(step);
  return { end, reply: replies.join('\n'), questions, text: async (path) => (await step.read(path)).text };
}
