// The skills feature: the commands that install and switch skills, and their index in the system prompt.

import {
  type ComponentStatus,
  estimateTokens,
  type Feature,
  finishSwaps,
  type Host,
  KohanaError,
  type Language,
  type ModelSource,
  moveToTrash,
  requirePersona,
  skillOf,
  skillRoots,
} from '@kohana/core';
import { pathOfSource } from '@kohana/documents/archive';
import { findSkill, indexOf, skillsOf, switchesOf } from './catalog.ts';
import { type Installed, installAll, installFolder } from './install.ts';
import { readSkill } from './skill.ts';
import { skillCommand } from './slash.ts';
import { noteSkill, skillAskedFor } from './use.ts';

export interface Skills extends Feature {
  /** What the skill in this folder says that it is for. */
  describe(folder: string, language: Language): string;
  /** Copies one skill's folder in: for one persona, or with no `personaId` for all. */
  install(folder: string, options?: { personaId?: string; replace?: boolean }): Promise<Installed>;
  setEnabled(personaId: string, name: string, enabled: boolean): void;
}

const INDEX_HEADING = {
  zh: '技能（任务正好对应时，先 read 它再照做）：',
  en: 'Skills (when a task matches one, read it first, then follow it):',
};

export function createSkills(host: Host, { models }: { models: ModelSource }): Skills {
  const rootFor = (personaId?: string) => {
    if (personaId) requirePersona(host, personaId);
    return skillRoots(host, personaId ?? '')[personaId ? 0 : 1];
  };
  const listFor = (personaId: string) => {
    for (const root of [rootFor(personaId), rootFor()]) finishSwaps(host.home, 'skills', root);
    return skillsOf(host, personaId, host.language);
  };
  const setEnabled: Skills['setEnabled'] = (personaId, name, enabled) => {
    findSkill(listFor(personaId).skills, name);
    switchesOf(host, personaId).update((stored) => {
      const others = stored.off.filter((other) => other !== name);
      return { ...stored, off: enabled ? others : [...others, name] };
    });
    host.emit({ type: 'skill.changed', name });
  };

  return {
    describe: (folder, language) => readSkill(folder, language).description,
    install: async (folder, { personaId, replace = false } = {}) =>
      installFolder(host, folder, rootFor(personaId), replace),
    setEnabled,
    slashCommands: [skillCommand(host)],

    async prepare(turn) {
      if (skillOf(turn)) return;
      const skill = skillAskedFor(turn.text, () => skillsOf(host, turn.chat.personaId, turn.language).skills);
      if (skill?.text) await noteSkill(turn, skill, skill.text.body);
    },

    commands: {
      'skill.list': async ({ personaId }) => {
        const model = await models.get({}).catch(() => undefined);
        const count = (text: string) => model?.countTokens(text) ?? estimateTokens(text);
        const { skills, problem } = listFor(personaId);
        const index = indexOf(skills, model?.info.profile ?? 'small');
        const summaries = skills.map(({ text, ...skill }) => {
          const { line = '', listed = false } = index.get(skill.name) ?? {};
          const tokens = text ? { index: count(line), body: count(text.body) } : { index: 0, body: 0 };
          return { ...skill, title: text?.title || skill.name, description: text?.description ?? '', listed, tokens };
        });
        return { skills: summaries, estimated: !model, problem };
      },
      'skill.read': ({ personaId, name }) => ({
        text: readSkill(findSkill(listFor(personaId).skills, name).folder, host.language).body,
      }),
      'skill.switch': ({ personaId, name, enabled }) => {
        setEnabled(personaId, name, enabled);
        return {};
      },
      'skill.install': ({ personaId, source, shared }) =>
        installAll(host, pathOfSource(host, source), rootFor(shared ? undefined : personaId)),
      'skill.remove': ({ personaId, name }) => {
        const { origin, folder } = findSkill(listFor(personaId).skills, name);
        if (origin === 'shipped')
          throw new KohanaError('SHIPPED', {
            zh: '自带的技能不能移除，但可以关掉。',
            en: 'A shipped skill cannot be removed, but it can be switched off.',
          });
        const keptAt = moveToTrash(host.home, 'skills', folder);
        host.emit({ type: 'skill.changed', name });
        return { keptAt };
      },
    },

    promptSections(personaId, language, model) {
      const index = indexOf(skillsOf(host, personaId, language).skills, model.profile);
      const lines = [...index.values()].flatMap(({ line, listed }) => (listed ? [line] : []));
      const text = [INDEX_HEADING[language], ...lines].join('\n');
      return lines.length > 0 ? [{ label: { zh: '技能目录', en: 'Skill index' }, text, aboutTools: true }] : [];
    },

    status(): ComponentStatus[] {
      const { skills, problem } = skillsOf(host, host.settings.current.personaId, host.language);
      const trouble = problem ?? skills.find((skill) => skill.problem)?.problem;
      const on = skills.filter(({ enabled, text }) => enabled && text).length;
      const detail = {
        zh: `${skills.length} 个中启用了 ${on} 个${trouble ? `。${trouble.message.zh}` : ''}`,
        en: `${on} of ${skills.length} on${trouble ? `. ${trouble.message.en}` : ''}`,
      };
      return [{ id: 'skills', name: { zh: '技能', en: 'Skills' }, state: trouble ? 'warning' : 'ok', detail }];
    },
  };
}
