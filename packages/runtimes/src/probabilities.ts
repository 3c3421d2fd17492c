/*
 * Turns a model's next-token probabilities into the probability of each of some fixed answers. Tokens are matched by
 * their bytes, so every way of spelling an answer counts, with or without a space before it, half characters included.
 * One forward pass settles answers that start differently; a start that several share is followed only if it is likely.
 */

/** A shared start with less than this share of the probability is split evenly, which saves a forward pass. */
const LEAST_SHARE_TO_FOLLOW = 0.02;
const MOST_PASSES = 48;

export interface NextToken<Token> {
  token: Token;
  /** Empty for the end of the reply. */
  bytes: Buffer;
  probability: number;
}

interface Branch<Token> {
  tokens: Token[];
  /** One character for each byte. */
  written: string;
  probability: number;
  /** The choices that it may still become. */
  open: number[];
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const withoutIndent = (text: string) => text.replace(/^ +/, '');

/** `10` and `editor` are not the answers `1` and `edit`, but `1.` and `是的` are `1` and `是`. */
function completes(written: string, answer: string): boolean {
  return written.startsWith(answer) && !/^\w\w/.test(written.slice(answer.length - 1));
}

/** The probabilities follow `choices`, and sum to 1. `after` gives the likely tokens that follow some tokens of the reply, if it can. */
export async function weighChoices<Token>(
  choices: string[],
  after: (tokens: Token[]) => Promise<NextToken<Token>[] | undefined>,
): Promise<number[]> {
  const answers = choices.map((choice) => Buffer.from(withoutIndent(choice)).toString('latin1'));
  const answerAt = (index: number) => answers[index] ?? '';
  const weights = choices.map(() => 0);
  const settle = (indexes: number[], probability: number) => {
    for (const index of indexes) weights[index] = (weights[index] ?? 0) + probability / indexes.length;
  };
  const branches: Branch<Token>[] = [{ tokens: [], written: '', probability: 1, open: [...choices.keys()] }];

  function follow(branch: Branch<Token>, next: NextToken<Token>): void {
    const written = withoutIndent(branch.written + next.bytes.toString('latin1'));
    const probability = branch.probability * next.probability;
    const open = next.bytes.length > 0 ? branch.open.filter((index) => answerAt(index).startsWith(written)) : [];
    if (open.length > 1) branches.push({ tokens: [...branch.tokens, next.token], written, probability, open });
    else if (open.length === 1) settle(open, probability);
    else {
      const whole = branch.open.filter((index) => completes(written, answerAt(index)));
      settle(whole.sort((a, b) => answerAt(b).length - answerAt(a).length).slice(0, 1), probability);
    }
  }

  for (let passes = 0; passes < MOST_PASSES; passes++) {
    const [likeliest] = branches.sort((a, b) => b.probability - a.probability);
    const total = sum(weights) + sum(branches.map(({ probability }) => probability));
    if (!likeliest || likeliest.probability <= total * LEAST_SHARE_TO_FOLLOW) break;
    branches.shift();
    const following = await after(likeliest.tokens);
    if (following) for (const next of following) follow(likeliest, next);
    else settle(likeliest.open, likeliest.probability);
  }
  for (const { open, probability } of branches) settle(open, probability);
  const total = sum(weights);
  return weights.map((weight) => (total > 0 ? weight / total : 1 / weights.length));
}

export function likeliestOf(choices: string[], probabilities: number[]): string {
  return choices[probabilities.indexOf(Math.max(...probabilities))] ?? '';
}
