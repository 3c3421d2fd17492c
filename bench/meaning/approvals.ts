// How an answer to an approval over a bridge is read. An unclear one is right if the question is put again.

import { askerFor } from '@kohana/core';
import { z } from 'zod';
import { askForAnswer, exactAnswerIn } from '../../apps/server/src/bridges/consent.ts';
import { casesOf, type Split, type Trial } from './trial.ts';

const Cases = z.object({ cases: z.array(z.object({ message: z.string(), means: z.enum(['yes', 'no', 'unclear']) })) });

export function approvalTrials(split: Split): Trial[] {
  return casesOf('approvals', split, Cases).cases.map(({ message, means }) => ({
    group: 'approvals',
    message,
    async run(session) {
      const asker = askerFor(() => session.chatModel(), new AbortController().signal);
      const answer = exactAnswerIn(message) ?? (await askForAnswer(asker, message));
      const read = !answer ? 'unclear' : answer.decision === 'decline' ? 'no' : 'yes';
      return read === means ? 'right' : { unclear: 'asked', no: 'wrongly declined', yes: 'wrongly approved' }[read];
    },
  }));
}
