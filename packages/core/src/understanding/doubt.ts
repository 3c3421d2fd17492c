/**
 * Asking the user what they meant. The turn ends with a card of numbered choices, and a next message that is one's
 * number or text takes the request up again. So a window, a terminal and a bridge all answer by sending a message.
 */
import { clip } from '../base/text/clip.ts';
import { foldName } from '../base/text/fold.ts';
import type { StepKind } from '../contracts/step.ts';
import type { ActiveTurn } from '../contracts/turn.ts';
import { type Attachment, type CardData, cards, type Language, verbatim } from '../protocol/index.ts';
import { ownerOf } from './kinds.ts';

type Asked = Pick<CardData<'choice'>, 'request' | 'later' | 'settled'>;
type Offered = CardData<'choice'>['choices'][number];
/** `label` is the step to run. A request may be asked about twice, for its step and for its files, and `settled` holds both answers. */
export type Choice = Pick<Offered, 'label'> & Required<Pick<Asked, 'later' | 'settled'>>;

const ALL_OF_THEM = { zh: '以上都是', en: 'All of these' };

/** Thrown by a step that cannot go on without the user's word. */
export class Doubt extends Error {
  constructor(readonly options: Pick<Offered, 'label' | 'path' | 'others'>[]) {
    super('The user is to be asked.');
  }
}

export function showChoices(turn: ActiveTurn, asked: Asked, { options }: Doubt, kinds: StepKind[]): void {
  const choices = options.flatMap(({ label, path, others }): Offered[] => {
    const kind = ownerOf(label, kinds);
    if (!kind) return [];
    const paths = path ? [path, ...(others ?? [])] : [];
    const isAll = others && options.every((one) => !one.path || paths.includes(one.path));
    const text = isAll ? ALL_OF_THEM : path ? verbatim(paths.join(', ')) : kind.name;
    return [{ label, path, others, effect: kind.effect, text }];
  });
  const said = clip(asked.request.replace(/\s+/g, ' '), turn.language === 'zh' ? 40 : 120);
  const question = choices.some(({ path }) => path)
    ? {
        zh: `没有找到确切的文件（「${said}」）。你说的是哪一个？`,
        en: `I could not find the file for certain (“${said}”). Which do you mean?`,
      }
    : { zh: '你想让我怎么做？', en: 'What would you like me to do?' };
  const how = { zh: '回复序号，或者换个说法。', en: 'Reply with its number, or put it another way.' };
  const textIn = (language: Language) =>
    [question[language], ...choices.map(({ text }, at) => `${at + 1}. ${text[language]}`), how[language]].join('\n');
  turn.chat.showCard(turn.id, 'choice', { zh: textIn('zh'), en: textIn('en') }, { ...asked, question, choices });
}

/** The choice that this turn's message makes, if the turn before ended by asking for one. */
export function chosenBy(turn: ActiveTurn): { request: string; attachments: Attachment[]; choice: Choice } | undefined {
  const before = turn.chat.turns[turn.chat.turns.findLastIndex(({ id }) => id === turn.id) - 1];
  const card = before?.steps.findLast((step) => step.type === 'card' && step.kind === 'choice');
  const asked = card?.type === 'card' ? cards.choice.safeParse(card.data).data : undefined;
  const said = foldName(turn.text).replace(/[.。、]$/, '');
  const choice = asked?.choices.find(({ text }, at) => [`${at + 1}`, text.zh, text.en].map(foldName).includes(said));
  if (!asked || !choice) return undefined;
  const { label, path, others = [] } = choice;
  const settled = path
    ? { label: asked.settled?.label, paths: [path, ...others] }
    : { label, paths: asked.settled?.paths ?? [] };
  return {
    request: asked.request,
    attachments: before?.attachments ?? [],
    choice: { label, later: asked.later, settled },
  };
}
