import { startKohana } from './kohana.ts';

function choicesIn(body) {
  const grammar = body.logprobs && (body.structured_outputs?.grammar ?? body.grammar);
  return grammar && JSON.parse(`[${/\((.*)\)$/s.exec(grammar)[1].replaceAll('" | "', '","')}]`);
}

/** A choice as a server gives it, with the probability of each first token. */
export function unsure(probabilities) {
  const top_logprobs = Object.entries(probabilities).map(([token, chance]) => ({ token, logprob: Math.log(chance) }));
  const logprobs = { content: [{ ...top_logprobs[0], top_logprobs }] };
  const choice = { index: 0, delta: { content: top_logprobs[0].token }, logprobs, finish_reason: 'stop' };
  return { raw: `data: ${JSON.stringify({ choices: [choice] })}\n\ndata: [DONE]\n\n` };
}

/**
 * Kohana on a scripted server that offers choices, so that messages take the reader. `says` is what the model says, in
 * order. To a choice that the next of them does not answer, it gives the last on offer: no more, done, or none.
 */
export async function startReader({ says, ...options }) {
  const replies = (body) => {
    const choices = choicesIn(body);
    const isAnswered = !choices || typeof says[0] === 'object' || choices.includes(says[0]);
    return isAnswered ? (says.shift() ?? { status: 400, text: 'The script has no reply left.' }) : choices.at(-1);
  };
  return Object.assign(await startKohana({ ...options, replies, endpoint: { kind: 'vllm' } }), { says });
}
