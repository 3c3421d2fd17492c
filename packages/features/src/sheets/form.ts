/** A reply that the model fills in a line at a time, choosing names from lists so that it cannot invent one. */
import { likeliest, type Prompt, type Step } from '@kohana/core';
import { labelKey, type Table } from '@kohana/documents/tables';

/** How much a name counts that the request does not hold, beside one that it does. */
const UNMENTIONED = 0.3;
export const MOST_SEARCHED_ROWS = 20_000;

export class Form {
  /** The reply so far. */
  said = '';

  constructor(
    private readonly step: Step,
    private readonly prompt: Prompt,
    private readonly question: string,
  ) {}

  /** Each choice is offered with what ends it, so that one which starts another is not mistaken for it. */
  async pick<Choice extends string>(
    start: string,
    choices: readonly Choice[],
    prior: (choice: Choice) => number = () => 1,
  ): Promise<Choice> {
    const weights = await this.step.choose(
      this.prompt,
      this.question,
      choices.map((choice) => ` ${choice}\n`),
      this.said + start,
    );
    const { item } = likeliest(
      choices,
      choices.map((choice, at) => (weights[at] ?? 0) * prior(choice)),
    );
    this.said += `${start} ${item}\n`;
    return item;
  }

  /** Whether the request holds a text cell of a column. Numbers in the first column are names too, such as rooms. */
  mentionsCellOf({ rows, columns }: Table, name: string): boolean {
    const [request, at] = [labelKey(this.step.request), columns.findIndex((column) => column.name === name)];
    const cells = new Set(rows.slice(0, MOST_SEARCHED_ROWS).map((row) => (at === 0 ? String(row[at] ?? '') : row[at])));
    return [...cells].some((cell) => {
      const key = typeof cell === 'string' ? labelKey(cell) : '';
      return key.length > 1 && request.includes(key);
    });
  }

  pickName(start: string, names: string[]): Promise<string> {
    const request = labelKey(this.step.request);
    return this.pick(start, names, (name) => (request.includes(labelKey(name)) ? 1 : UNMENTIONED));
  }

  async write(start: string, grammar?: string): Promise<string> {
    const canHold = grammar && (await this.step.turn.model()).info.constraints.includes('grammar');
    const replyStart = this.said + start;
    const stopWhen = (text: string) => text.slice(replyStart.length).includes('\n');
    const { text } = await this.step.complete(this.prompt, this.question, {
      replyStart,
      stopWhen,
      maxOutput: 200,
      constraint: canHold ? { grammar } : undefined,
    });
    const line = (text.slice(replyStart.length).split('\n')[0] ?? '').trim();
    this.said = `${replyStart} ${line}\n`;
    return line;
  }

  /** Whether the next line starts with `word`, and not with what would otherwise come. */
  async goesOnWith(word: string, otherwise: string): Promise<boolean> {
    const [chance = 0] = await this.step.choose(this.prompt, this.question, [word, otherwise], this.said);
    return chance > 0.6;
  }
}
