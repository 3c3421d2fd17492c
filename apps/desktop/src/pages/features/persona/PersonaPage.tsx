import type { PersonaDetail, PersonaSummary } from '@kohana/core/protocol';
import { Download, Ellipsis, FolderOpen, Plus, RotateCcw, Trash2 } from 'lucide-react';
import { useState } from 'react';
import {
  attempt,
  Badge,
  Button,
  confirm,
  IconButton,
  Menu,
  ProblemNotice,
  pick,
  reveal,
  run,
  Section,
  Spinner,
  saveFile,
  t,
  toast,
  useAction,
  useQuery,
} from '../../kit/index.ts';
import { updateSettings, useSettings } from '../../state/settings.ts';
import { PersonaEditor } from './PersonaEditor.tsx';
import { Portrait } from './Portrait.tsx';
import { Restore } from './Restore.tsx';
import './persona.css';

async function backUp({ id: personaId }: PersonaSummary): Promise<void> {
  const { url, masked, leftOut } = await run('persona.backup', { personaId });
  saveFile(decodeURIComponent(url.split('/').at(-1) ?? ''), { url });
  const touched = [...masked, ...leftOut].join(', ');
  if (touched)
    toast(
      t(`备份不含密钥和链接。涉及：${touched}`, `Keys and links are left out of the backup. This concerns: ${touched}`),
      { sticky: true },
    );
}

async function remove({ id: personaId, name }: PersonaSummary): Promise<void> {
  const body = t(
    '它的对话、记忆和技能会一起移走。之后可以在这一页的下方找回。',
    'Its chats, memories and skills go with it. You can bring it back at the foot of this page.',
  );
  if (await confirm({ title: t(`删除 ${name}？`, `Delete ${name}?`), body, action: t('删除', 'Delete'), danger: true }))
    await run('persona.delete', { personaId });
}

async function reset({ id: personaId, name }: PersonaSummary): Promise<void> {
  const title = t(`把 ${name} 恢复原样？`, `Put ${name} back as shipped?`);
  const body = t(
    '名字、性格和头像会还原；对话、记忆和技能不变。',
    'The name, personality and picture go back. Chats, memories and skills stay.',
  );
  if (await confirm({ title, body, action: t('恢复原样', 'Put back') })) await run('persona.reset', { personaId });
}

function PersonaRow({ persona, onEdit }: { persona: PersonaSummary; onEdit(detail: PersonaDetail): void }) {
  const { id: personaId, name, about, shipped, problem, folder } = persona;
  const isDefault = useSettings().personaId === personaId;
  const backup = useAction(() => attempt(backUp(persona)));
  return (
    <fieldset className="persona-row" aria-label={name}>
      <Portrait persona={persona} />
      <div className="grow">
        <div className="cluster">
          <span className="persona-name">{name}</span>
          {isDefault && <Badge tone="info">{t('用于新对话', 'For new chats')}</Badge>}
        </div>
        <div className="muted small">{pick(about)}</div>
        <ProblemNotice problem={problem} />
      </div>
      {backup.busy && <Spinner />}
      {!isDefault && (
        <Button small variant="quiet" onClick={() => attempt(updateSettings({ personaId }))}>
          {t('使用', 'Use')}
        </Button>
      )}
      <Button small onClick={() => attempt(run('persona.get', { personaId }).then(onEdit))}>
        {t('编辑', 'Edit')}
      </Button>
      <Menu
        trigger={<IconButton icon={Ellipsis} label={t('更多', 'More')} />}
        items={[
          { label: t('备份为 zip', 'Back up as a zip'), icon: Download, disabled: backup.busy, onSelect: backup.start },
          folder
            ? { label: t('显示文件夹', 'Show its folder'), icon: FolderOpen, onSelect: () => reveal(folder) }
            : undefined,
          shipped && {
            label: t('恢复原样…', 'Put back as shipped…'),
            icon: RotateCcw,
            onSelect: () => attempt(reset(persona)),
          },
          'separator',
          { label: t('删除…', 'Delete…'), icon: Trash2, danger: true, onSelect: () => attempt(remove(persona)) },
        ]}
      />
    </fieldset>
  );
}

export default function PersonaPage() {
  const { data, problem } = useQuery('persona.list', {}, ['persona.changed']);
  const [editing, setEditing] = useState<{ detail?: PersonaDetail }>();
  return (
    <>
      <Section
        title={t('你的角色', 'Your personas')}
        help={t('每个角色有自己的性格、记忆、技能和对话。', 'Each has its own personality, memory, skills and chats.')}
        actions={
          <Button small icon={Plus} onClick={() => setEditing({})}>
            {t('新角色', 'New persona')}
          </Button>
        }
      >
        <ProblemNotice problem={problem} />
        {data?.personas.map((persona) => (
          <PersonaRow key={persona.id} persona={persona} onEdit={(detail) => setEditing({ detail })} />
        ))}
      </Section>
      <Restore />
      {editing && <PersonaEditor detail={editing.detail} onClose={() => setEditing(undefined)} />}
    </>
  );
}
