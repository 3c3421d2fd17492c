import type { Problem } from '@kohana/core/protocol';

export class ProblemError extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.message.en);
    this.problem = problem;
  }
}

export function problemOf(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem;
  const detail = error instanceof Error ? error.message : String(error);
  return {
    code: 'PAGE_ERROR',
    message: {
      zh: `页面出了点问题（${detail}）。请再试一次，或重新载入窗口。`,
      en: `Something went wrong in the page (${detail}). Try again, or reload the window.`,
    },
  };
}

export function disconnected(): ProblemError {
  return new ProblemError({
    code: 'DISCONNECTED',
    message: {
      zh: '暂时连不上小花的引擎。正在自动重连，连上后请再试一次。',
      en: 'Kohana’s engine cannot be reached. The window is reconnecting; try again once it has.',
    },
  });
}
