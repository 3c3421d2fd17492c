import type { FileSource, SkillSummary } from '@kohana/core/protocol';
import { BookOpen, Ellipsis, FolderOpen, Trash2 } from 'lucide-react';
import { useState } from 'react';
import {
  attempt,
  Badge,
  Dialog,
  formatNumber,
  IconButton,
  Menu,
  ProblemNotice,
  pick,
  Row,
  reveal,
  run,
  Section,
  Switch,
  t,
  toast,
  useAction,
  useQuery,
} from '../../kit/index.ts';
import { Markdown } from '../../markdown/Markdown.tsx';
import { usePersonaChoice } from '../persona/PersonaChoice.tsx';
import { SourceChoosers } from '../persona/SourceChoosers.tsx';

function SkillRow({ personaId, skill }: { personaId: string; skill: SkillSummary }) {
  const { name, title, description, origin, folder, enabled, listed, tokens, problem } = skill;
  const [instructions, setInstructions] = useState<string>();
  const remove = async () => {
    const { keptAt } = await run('skill.remove', { personaId, name });
    const undo = () => run('skill.install', { personaId, source: { path: keptAt }, shared: origin === 'shared' });
    toast(t(`已移除 ${name}`, `Removed ${name}`), {
      action: problem ? undefined : { label: t('撤销', 'Undo'), run: undo },
    });
  };
  const read = async () => setInstructions((await run('skill.read', { personaId, name })).text);
  const from = {
    shipped: t('自带', 'Shipped'),
    shared: t('所有角色', 'Every persona'),
    persona: t('这个角色', 'This persona'),
  }[origin];
  const cost = t(
    `每条消息 ${tokens.index} token，用到时 ${formatNumber(tokens.body)}`,
    `${tokens.index} tokens in every message, ${formatNumber(tokens.body)} when used`,
  );
  return (
    <Row
      label={title}
      help={
        <>
          <div>{problem ? pick(problem.message) : description}</div>
          <div className="cluster">
            {problem && <Badge tone="error">{t('无法使用', 'Broken')}</Badge>}
            {enabled && !listed && !problem && (
              <Badge tone="warning">{t('目录已满，只能用 /skill 调用', 'The index is full: use it with /skill')}</Badge>
            )}
            {problem ? from : `${from} · ${cost}`}
          </div>
        </>
      }
    >
      <Switch
        checked={enabled && !problem}
        disabled={Boolean(problem)}
        onChange={(on) => attempt(run('skill.switch', { personaId, name, enabled: on }))}
      />
      <Menu
        trigger={<IconButton icon={Ellipsis} label={t(`${title} 的更多操作`, `More for ${title}`)} />}
        items={[
          !problem && { label: t('查看说明', 'Read it'), icon: BookOpen, onSelect: () => attempt(read()) },
          { label: t('显示文件夹', 'Show its folder'), icon: FolderOpen, onSelect: () => reveal(folder) },
          origin !== 'shipped' && {
            label: t('移除', 'Remove'),
            icon: Trash2,
            danger: true,
            onSelect: () => attempt(remove()),
          },
        ]}
      />
      {instructions !== undefined && (
        <Dialog wide title={title} onClose={() => setInstructions(undefined)}>
          <Markdown text={instructions} />
        </Dialog>
      )}
    </Row>
  );
}

function Install({ personaId }: { personaId: string }) {
  const [shared, setShared] = useState(false);
  const install = useAction(async (source: FileSource) => {
    const { installed, problems } = await run('skill.install', { personaId, source, shared });
    const names = installed.map(({ name, replaced }) =>
      replaced ? t(`${name}（替换了旧版）`, `${name} (replacing the old one)`) : name,
    );
    toast(t(`已安装 ${names.join('、')}`, `Installed ${names.join(', ')}`));
    for (const { message } of problems) toast(pick(message), { sticky: true });
  });
  return (
    <Section
      title={t('安装', 'Install')}
      help={t(
        '模型会照技能说的做，所以只安装你信任的。',
        'The model does what a skill says, so install only those you trust.',
      )}
    >
      <Row
        label={t('添加技能', 'Add a skill')}
        help={t('带有 SKILL.md 的文件夹，或它的 zip。', 'A folder with a SKILL.md in it, or a zip of one.')}
      >
        <SourceChoosers accept=".zip,.skill,.md" onChosen={install.start} />
      </Row>
      <Row
        label={t('装给所有角色', 'Install for every persona')}
        help={t('这样安装的技能不在角色的备份里。', "Such skills are not part of a persona's backup.")}
      >
        <Switch checked={shared} onChange={setShared} />
      </Row>
      <ProblemNotice problem={install.problem} />
    </Section>
  );
}

export default function SkillsPage() {
  const { personaId, choice } = usePersonaChoice(t('每个角色分别开关。', 'Skills are switched for each persona.'));
  const { data, problem } = useQuery('skill.list', { personaId }, ['skill.changed']);
  const total = data?.skills.reduce((sum, { listed, tokens }) => sum + (listed ? tokens.index : 0), 0);
  return (
    <>
      <Section
        title={t('现有的技能', 'Your skills')}
        help={t(
          '技能是一份做事的步骤。模型需要时自己去读；输入 /skill 名称 可以直接用。',
          'A skill is a set of steps. The model reads one when it needs it; /skill NAME uses one outright.',
        )}
        actions={data && <Badge>{`${data.estimated ? '≈ ' : ''}${total} ${t('token', 'tokens')}`}</Badge>}
      >
        {choice}
        <ProblemNotice problem={problem ?? data?.problem} />
        {data?.skills.map((skill) => (
          <SkillRow key={skill.name} personaId={personaId} skill={skill} />
        ))}
      </Section>
      <Install personaId={personaId} />
    </>
  );
}
