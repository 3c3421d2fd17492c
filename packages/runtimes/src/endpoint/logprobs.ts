/* Reads OpenAI-style log probabilities, as MLX's server and endpoints give them, for weighing choices. */
import { z } from 'zod';
import { type NextToken, weighChoices } from '../probabilities.ts';

const TokenChance = z.object({
  id: z.number().nullish(),
  token: z.string().nullish(),
  bytes: z.array(z.number()).nullish(),
  logprob: z.number().nullish(),
});
const Position = TokenChance.extend({ top_logprobs: z.array(TokenChance).nullish() });
export type Position = z.infer<typeof Position>;
export const Logprobs = z.object({ content: z.array(Position).nullish() });

const bytesOf = ({ bytes, token }: Position) => (bytes ? Buffer.from(bytes) : Buffer.from(token ?? ''));

export function nextTokensAt<Token>(position: Position, tokenOf: (one: Position) => Token): NextToken<Token>[] {
  return (position.top_logprobs ?? []).map((one) => ({
    token: tokenOf(one),
    bytes: bytesOf(one),
    probability: Math.exp(one.logprob ?? Number.NEGATIVE_INFINITY),
  }));
}

/**
 * The choices' probabilities from one reply, which the server held to them. Only the way that it took can be followed.
 * Where it gave no probabilities for a stretch of that way, what it wrote counts as certain.
 */
export function weighReply(choices: string[], reply: string, positions: Position[]): Promise<number[]> {
  const spelling = (one: Position) => bytesOf(one).toString('latin1');
  const whole = Buffer.from(reply).toString('latin1');
  return weighChoices<string>(choices, async (tokens) => {
    const written = tokens.join('');
    if (!whole.startsWith(written)) return undefined;
    const position = positions[tokens.length];
    const taken = positions.slice(0, tokens.length).map(spelling).join('');
    if (position?.top_logprobs?.length && taken === written && whole.startsWith(written + spelling(position)))
      return nextTokensAt(position, spelling);
    const rest = whole.slice(written.length);
    return [{ token: rest, bytes: Buffer.from(rest, 'latin1'), probability: 1 }];
  });
}
