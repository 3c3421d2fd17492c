/** A reply that the model fills in a line at a time, choosing names from lists so that it cannot invent one. */
import {
  completeLine,
  type ExampleStore,
  excerptRules,
  figuresIn,
  likeliest,
  overlap,
  type Prompt,
  quotationsIn,
  type Step,
} from '@kohana/core';
import { labelKey } from '@kohana/documents/tables';

/** How much a name counts that the request does not hold, beside one that it does. */
export const UNMENTIONED = 0.3;
const EXAMPLES_SHOWN = 3;
const NONE = 'none';

/** How a request starts that is shown with the row which the last one added. */
export const JUST_ADDED = '(Just added: ';

const NUMBER_IN_WORDS =
  /[两二三四五六七八九十百千万半]|一(?![下笔行条个])|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|half)\b/i;

export const givesNumber = (request: string) => figuresIn(request).length > 0 || NUMBER_IN_WORDS.test(request);

export class Form {
  /** The reply so far. */
  said = '';

  constructor(
    readonly step: Step,
    private readonly prompt: Prompt,
    private readonly question: string,
    readonly request = step.request,
  ) {}

  /** Each choice is offered with what ends it, so that one which starts another is not mistaken for it. */
  weigh(start: string, choices: readonly string[]): Promise<number[]> {
    return this.weighStart(
      start,
      choices.map((choice) => `${choice}\n`),
    );
  }

  /** The chances of some ways for a line to go on. */
  weighStart(start: string, choices: readonly string[]): Promise<number[]> {
    return this.step.choose(
      this.prompt,
      this.question,
      choices.map((choice) => ` ${choice}`),
      this.said + start,
    );
  }

  async pick<Choice extends string>(
    start: string,
    choices: readonly Choice[],
    prior: (choice: Choice) => number = () => 1,
  ): Promise<Choice> {
    const { item } = likeliest(choices, await this.weigh(start, choices), choices.map(prior));
    this.said += `${start} ${item}\n`;
    return item;
  }

  /** The same form for the request in other words, filled in as far as `said`. */
  with(request: string, said: string): Form {
    const question = this.question.replace(this.request, () => request);
    return Object.assign(new Form(this.step, this.prompt, question, request), { said });
  }

  /** The same form as far as it is filled in, after the stored examples that are worded most like its request. */
  after(examples: ExampleStore): Form {
    const prompt = { ...this.prompt, nearest: examples.nearest(this.question, EXAMPLES_SHOWN) };
    return Object.assign(new Form(this.step, prompt, this.question, this.request), { said: this.said });
  }

  holds(words: string): boolean {
    return labelKey(this.request).includes(labelKey(words));
  }

  pickName(start: string, names: string[], prior: (name: string) => number = () => 1): Promise<string> {
    return this.pick(start, names, (name) => (this.holds(name) ? 1 : UNMENTIONED) * prior(name));
  }

  /** One more of the names that the request speaks of, if the model goes on to any. */
  async pickFurther(start: string, names: string[], taken: string[]): Promise<string | undefined> {
    const spoken = names.filter((name) => !taken.includes(name) && overlap(name, this.request) > 0);
    const name = await this.pick(start, [NONE, ...spoken], (one) =>
      one === NONE || this.holds(one) ? 1 : UNMENTIONED,
    );
    return name === NONE ? undefined : name;
  }

  async write(start: string, grammar?: string): Promise<string> {
    const replyStart = this.said + start;
    const line = await completeLine(this.step, this.prompt, this.question, { replyStart, maxOutput: 200, grammar });
    this.said = `${replyStart} ${line}\n`;
    return line.replace(/^['"“「](.*)['"”」]$/, '$1');
  }

  /** A line that is held to some of these words. */
  copy(start: string, words = this.request): Promise<string> {
    return this.write(start, `root ::= " " excerpt "\\n"\n${excerptRules(words)}`);
  }

  /** A column's new value, held to the request's own words. */
  async copyValue(column: string): Promise<string> {
    const grammar = `root ::= excerpt "'\\n"\n${excerptRules(this.request)}`;
    return (await this.write(`UPDATE t SET [${column}] = '`, grammar)).replace(/'$/, '');
  }

  /** A new name. The model likes a synonym of its own, so the request's words are tried where it wrote none of them. */
  async writeName(start: string, taken: string[]): Promise<string> {
    const isFree = (name: string) => name.length > 1 && !taken.some((one) => labelKey(name).includes(labelKey(one)));
    const { said } = this;
    const own = await this.write(start);
    if (this.holds(own) && own.length > 1) return own;
    this.said = said;
    const quoted = quotationsIn(this.request).filter(isFree);
    if (quoted.length > 0) return this.pick(start, quoted);
    const copied = await this.copy(start);
    const name = isFree(copied) && copied.length <= own.length + 2 ? copied : own;
    this.said = `${said}${start} ${name}\n`;
    return name;
  }
}
