// Gives the model a skill's instructions, and finds the skill that a message asks for by name.

import { type ActiveTurn, fitsWithin, foldName, KohanaError, namesIn } from '@kohana/core';
import { isLitter } from '@kohana/documents/archive';
import type { Skill } from './catalog.ts';

const ASKED_FOR =
  /(?<!\b(?:not|never|without) |n['’]t )\b(?:use|using|with|apply|follow|run) (?!my )(?:the |your )?["“']?([^\s.,][^.,\n]{1,40}?)["”']? skill\b|(?<![不别]要?使?)(?:用|按照?)\s*[“「"]?([^，。\n]{2,20}?)[”」"]?\s*(?:这个|的)?技能/i;

/** Gives the model a skill's instructions with this turn's message. */
export async function noteSkill(turn: ActiveTurn, { name, folder, text: skill }: Skill, body: string): Promise<void> {
  const isChinese = turn.language === 'zh';
  const hasFiles = namesIn(folder).some((file) => !isLitter(file) && !/^SKILL(\.zh)?\.md$/i.test(file));
  const where = hasFiles ? `\n\n${isChinese ? '它提到的文件在' : 'The files that it mentions are in'} ${folder}` : '';
  const text = `${isChinese ? '请按以下步骤做：' : 'Follow these instructions:'}\n${body}${where}`;
  const model = await turn.model();
  // Half of a procedure is worse than none.
  if (!fitsWithin(text, await turn.room(), (part) => model.countTokens(part)))
    throw new KohanaError('TOO_LONG', {
      zh: `技能 ${name} 太长，放不进当前的上下文。请缩短它，或在设置里调大上下文。`,
      en: `The skill ${name} is too long for the context. Shorten it, or raise the context in the settings.`,
    });
  turn.notes.push({
    kind: 'skill',
    label: { zh: `技能：${skill?.title || name}`, en: `Skill: ${name}` },
    text,
    source: folder,
  });
}

/** The one skill that a message asks for in words: "use the weekly report skill", 「用周报技能」. */
export function skillAskedFor(message: string, skills: () => Skill[]): Skill | undefined {
  const [, english, chinese] = ASKED_FOR.exec(message.slice(0, 1000)) ?? [];
  const plain = (name: string) => foldName(name).replace(/[-_]/g, '');
  const said = plain(english ?? chinese ?? '');
  if (!said) return undefined;
  const usable = skills().filter(({ enabled, text }) => enabled && text);
  const [described, another] = usable.filter(
    ({ name, text }) => said.startsWith(plain(name)) || plain(text?.description ?? '').includes(said),
  );
  return (
    usable.find(({ name, text }) => [name, text?.title ?? name].map(plain).includes(said)) ??
    (another ? undefined : described)
  );
}
