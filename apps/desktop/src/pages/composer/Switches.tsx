import { ApprovalMode } from '@kohana/core/protocol';
import { ChevronDown, Cloud, Eye, Hand, Laptop, Lightbulb, Settings2, Zap } from 'lucide-react';
import { Avatar } from '../kit/Avatar.tsx';
import { attempt, Button, Menu, pick, t } from '../kit/index.ts';
import { isUsable, whereItRuns } from '../models/words.ts';
import { updateChat } from '../state/chat.ts';
import { useChatModel, useChatPersona, useSwitches } from '../state/current.ts';
import { openSettings } from '../state/layout.ts';
import { useLists } from '../state/lists.ts';
import { useSettings } from '../state/settings.ts';

export function PersonaSwitch() {
  const personas = useLists((lists) => lists.personas);
  const current = useChatPersona();
  if (!current) return null;
  return (
    <Menu
      align="start"
      trigger={
        <Button small variant="quiet" aria-label={t(`角色：${current.name}`, `Persona: ${current.name}`)}>
          <Avatar persona={current} />
          <span className="switch-words truncate">{current.name}</span>
        </Button>
      }
      items={personas.map(({ id, name, about }) => ({
        label: name,
        help: pick(about),
        checked: id === current.id,
        onSelect: () => id !== current.id && attempt(updateChat({ personaId: id })),
      }))}
    />
  );
}

export function ApprovalSwitch() {
  const current = useSwitches().approvalMode;
  const modes = {
    'read-only': { icon: Eye, label: t('只读', 'Read only'), help: t('只看不改', 'Looks, and changes nothing') },
    ask: {
      icon: Hand,
      label: t('先问我', 'Ask first'),
      help: t('改文件或运行命令前先问你', 'Asks before it changes a file or runs a command'),
    },
    auto: {
      icon: Zap,
      label: t('自动', 'Auto'),
      help: t('在工作区内直接动手，事后可以撤销', 'Works in the workspace without asking; you can undo'),
    },
  };
  const { icon, label } = modes[current];
  return (
    <Menu
      align="start"
      trigger={
        <Button small variant="quiet" icon={icon} aria-label={t(`权限：${label}`, `Approval: ${label}`)}>
          {label}
        </Button>
      }
      items={ApprovalMode.options.map((approvalMode) => ({
        ...modes[approvalMode],
        checked: approvalMode === current,
        onSelect: () => attempt(updateChat({ approvalMode })),
      }))}
    />
  );
}

export function ThinkingSwitch() {
  const { thinking } = useSwitches();
  return (
    <Button
      small
      variant="quiet"
      icon={Lightbulb}
      aria-label={t('思考', 'Think')}
      aria-pressed={thinking}
      title={t('先想再答：更周到，也更慢', 'Think before answering: more careful, and slower')}
      onClick={() => attempt(updateChat({ thinking: !thinking }))}
    >
      <span className="switch-words">{t('思考', 'Think')}</span>
    </Button>
  );
}

export function ModelSwitch() {
  const activeId = useSettings().model.active;
  const models = useLists((lists) => lists.models).filter(isUsable);
  const current = useChatModel();
  const name = current?.name ?? t('选择模型', 'Choose a model');
  return (
    <Menu
      trigger={
        <Button
          small
          variant="quiet"
          className="model-switch"
          icon={current?.remote ? Cloud : undefined}
          aria-label={t(`模型：${name}`, `Model: ${name}`)}
        >
          <span className="truncate">{name}</span>
          <ChevronDown />
        </Button>
      }
      items={[
        ...models.map((model) => ({
          label: model.name,
          help: whereItRuns(model),
          icon: model.remote ? Cloud : Laptop,
          checked: model.id === current?.id,
          onSelect: () => attempt(updateChat({ modelId: model.id === activeId ? null : model.id })),
        })),
        models.length > 0 && 'separator',
        { label: t('管理模型…', 'Manage models…'), icon: Settings2, onSelect: () => openSettings('model') },
      ]}
    />
  );
}
