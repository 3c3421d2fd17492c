import type { ModelMessage } from '../../model/contract.ts';
import type { Job } from '../guards/job.ts';
import type { Action } from '../guards/request.ts';

const CHOICES = `Say what the user wants done with the file. Reply with one word:
read: to be told or shown something, with no file changed
add: a new line or item added to the file
change: words in the file corrected, replaced or taken out
move: the file renamed or put in another folder
run: the script run`;

const EXAMPLES = [
  ['Skim plan.md for me, I have to brief the team', 'read'],
  ['We also need batteries, that goes on list.txt', 'add'],
  ['The venue in flyer.md is now Hall B, not Hall A', 'change'],
  ['I rewrote story.txt and want your opinion', 'read'],
  ['scan.pdf belongs in the Tax folder', 'move'],
  ['Sam left, so he can come off rota.txt', 'change'],
  ['let me see what calc.py gives', 'run'],
  ['One more entry in log.csv: 4 June, 12', 'add'],
  ['sum of column two, costs.csv', 'read'],
] as const;

/** No word leads to deleting a file: that takes a plain order. */
const ACTIONS: Record<string, Action> = {
  add: 'append',
  change: 'edit',
  remove: 'edit',
  move: 'move',
  rename: 'move',
  run: 'run',
};

/** A model that cannot pick among eleven tools can pick among five words. Undefined where it says that nothing is to be done. */
export async function chooseAction({ turn }: Job, message: string): Promise<Action | undefined> {
  const examples = EXAMPLES.flatMap(([text, word]): ModelMessage[] => [
    { role: 'user', text },
    { role: 'assistant', text: word, calls: [] },
  ]);
  const { text } = await turn.generate({
    system: CHOICES,
    messages: [...examples, { role: 'user', text: message }],
    sampling: { ...turn.plan.sampling, temperature: 0 },
    maxOutput: 3,
    thinking: false,
  });
  const word = /[a-z]+/.exec(text.toLowerCase())?.[0] ?? '';
  return Object.hasOwn(ACTIONS, word) ? ACTIONS[word] : undefined;
}
