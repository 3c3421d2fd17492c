/** The name of a file that a step makes: the one that the request gives, or else one made by code. It is never taken. */
import { basename, dirname, join } from 'node:path/posix';
import { foldName, likeliest, type Step, shortened } from '@kohana/core';
import prompt from './prompts/details.json' with { type: 'json' };

export const stemOf = (path: string) => path.replace(/\.[a-z][a-z\d]{0,4}$/i, '');

/** The first line of the model's answer to one question about the request. */
export async function detail(step: Step, question: string, grammar?: string): Promise<string> {
  const how = {
    constraint: grammar ? { grammar } : undefined,
    maxOutput: 40,
    stopWhen: (said: string) => /\S\s*\n/.test(said),
  };
  const { text } = await step.complete(prompt, `Request: ${shortened(step.request)}\n${question}`, how);
  return text.trim().split('\n')[0]?.trim() ?? '';
}

export async function choice<Option extends string>(
  step: Step,
  question: string,
  options: Option[],
  priors?: number[],
): Promise<Option> {
  const weights = await step.choose(prompt, `Request: ${shortened(step.request)}\n${question}`, options);
  return likeliest(options, weights, priors).item;
}

export function freeName(step: Step, stem: string, extension: string): string {
  const taken = step.facts.files.map(({ path }) => foldName(path));
  // With no extension it is a folder.
  const isTaken = (name: string) => taken.some((path) => path === name || path.startsWith(`${name}/`));
  let name = stem + extension;
  for (let copy = 2; isTaken(foldName(name)); copy++) name = `${stem} (${copy})${extension}`;
  return name;
}

/** A name that is not in the request, or is only a source's or a format's, is the model's invention. */
export async function nameFor(step: Step, sources: string[], usual: string, extension: string): Promise<string> {
  const said = stemOf(
    (await detail(step, 'What name does it give the result?')).replace(/["“”「」《》`]/g, ''),
  ).replace(/\/$/, '');
  const others = ['none', 'pdf', 'word', 'ppt', ...sources.map((path) => stemOf(basename(path)))].map(foldName);
  const isGiven = said !== '' && foldName(step.request).includes(foldName(said)) && !others.includes(foldName(said));
  return freeName(step, isGiven ? join(said.includes('/') ? '.' : dirname(usual), said) : usual, extension);
}
