// The `/skill` command, which has the model work by one skill.

import type { ActiveTurn, Host, SlashCommand } from '@kohana/core';
import { type Skill, skillsOf } from './catalog.ts';
import { noteSkill } from './use.ts';

function listing(skills: Skill[], turn: ActiveTurn): string {
  const lines = skills.flatMap(({ name, text }) => (text ? [`- \`${text.title || name}\` ${text.description}`] : []));
  const heading =
    turn.language === 'zh'
      ? '用法：`/skill 名称 要做的事`。现有的技能：'
      : 'Use `/skill NAME what to do`. The skills are:';
  return `${heading}\n\n${lines.join('\n')}`;
}

/** The longest name that the argument starts with. Chinese needs no space after it. */
function named(skills: Skill[], argument: string): { skill: Skill; task: string } | undefined {
  const names = skills.flatMap((skill) =>
    [skill.name, skill.text?.title ?? skill.name].map((name) => ({ skill, name })),
  );
  const found = names
    .filter(
      ({ name }) =>
        name && argument.toLowerCase().startsWith(name.toLowerCase()) && !/^[\w-]/.test(argument.slice(name.length)),
    )
    .sort((a, b) => b.name.length - a.name.length)[0];
  return found && { skill: found.skill, task: argument.slice(found.name.length).replace(/^[\s:：,，]+/, '') };
}

export function skillCommand(host: Host): SlashCommand {
  return {
    names: ['skill', 'skills', '技能'],
    usage: { zh: '/skill 名称 [要做的事]', en: '/skill NAME [task]' },
    about: { zh: '按一个技能的步骤来做', en: "Work by a skill's instructions" },
    async run(turn, argument) {
      const { skills } = skillsOf(host, turn.chat.personaId, turn.language);
      const inChinese = () => skillsOf(host, turn.chat.personaId, 'zh').skills;
      const found = named(skills, argument) ?? named(inChinese(), argument);
      if (!found) {
        const [word] = argument.split(/\s/);
        const unknown = turn.language === 'zh' ? `没有叫 ${word} 的技能。` : `There is no skill called ${word}. `;
        turn.reply((word ? unknown : '') + listing(skills, turn));
        return undefined;
      }
      const { name, text, problem } = found.skill;
      if (!text) {
        turn.reply(problem?.message[turn.language] ?? name);
        return undefined;
      }
      await noteSkill(turn, found.skill, text.body);
      const start =
        turn.language === 'zh'
          ? '请按这些步骤开始；缺少材料就先问我。'
          : 'Start on these instructions. If you lack the material, ask me for it.';
      return { forward: found.task || start };
    },
  };
}
