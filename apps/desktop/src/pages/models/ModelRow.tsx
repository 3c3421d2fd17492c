// One model in the settings, with its state and what can be done with it.

import type { ModelEntry, ModelTest } from '@kohana/core/protocol';
import { Download, Ellipsis, MemoryStick, Pencil, Trash2 } from 'lucide-react';
import { useState } from 'react';
import {
  attempt,
  Badge,
  Button,
  confirm,
  formatBytes,
  IconButton,
  Menu,
  Notice,
  ProblemNotice,
  pick,
  Row,
  run,
  t,
  useAction,
} from '../kit/index.ts';
import { useActiveModel } from '../state/lists.ts';
import { updateSettings } from '../state/settings.ts';
import { EndpointDialog } from './EndpointDialog.tsx';
import { downloadWords, Installing, install, Offer } from './ModelSetup.tsx';
import { isUsable, whereItRuns } from './words.ts';

async function remove({ id, name, origin }: ModelEntry): Promise<void> {
  const fetched = t(
    '下载的文件会被删除，以后可以重新下载。',
    'Its downloaded files are deleted; you can fetch them again.',
  );
  const body = {
    builtin: fetched,
    hub: fetched,
    file: t('你自己的文件不会被删除。', 'Your own file stays where it is.'),
    endpoint: t('保存的地址和密钥会被删除。', 'Its address and key are deleted.'),
  }[origin];
  const question = { title: t(`移除 ${name}？`, `Remove ${name}?`), body, action: t('移除', 'Remove'), danger: true };
  if (await confirm(question)) await run('model.remove', { id });
}

function facts(model: ModelEntry): string {
  const runtime = { mlx: 'MLX', llama: 'llama.cpp', endpoint: model.endpoint?.baseUrl }[model.runtime];
  const size = isUsable(model) && model.weightBytes && formatBytes(model.weightBytes);
  return [whereItRuns(model), !model.remote && runtime, size].filter(Boolean).join(' · ');
}

export function ModelRow({ model }: { model: ModelEntry }) {
  const active = useActiveModel();
  const isActive = active?.id === model.id;
  const [editing, setEditing] = useState(false);
  const [tested, setTested] = useState<ModelTest>();
  const test = useAction(async () => {
    setTested(undefined);
    setTested(await run('model.test', { id: model.id }));
  });
  const hasNothingToRemove = model.origin === 'builtin' && model.state === 'missing' && !model.partialBytes;
  const offer = isActive && model.state === 'missing' && model.failure?.offer;

  return (
    <section className="stack model-row" aria-label={model.name}>
      <Row
        label={
          <>
            {model.name}
            {isActive && <Badge tone="info">{isUsable(model) ? t('使用中', 'In use') : t('默认', 'Default')}</Badge>}
            {model.state === 'loaded' && <Badge tone="ok">{t('已载入内存', 'In memory')}</Badge>}
            {model.englishOnly && <Badge tone="warning">{t('仅英文', 'English only')}</Badge>}
          </>
        }
        help={
          <>
            {model.about && <p>{pick(model.about)}</p>}
            <p>{facts(model)}</p>
          </>
        }
      >
        {model.state === 'missing' && (
          <Button small icon={Download} onClick={() => attempt(install(model.id, !active || !isUsable(active)))}>
            {downloadWords(model)}
          </Button>
        )}
        {isUsable(model) && (
          <Button small variant="quiet" busy={test.busy} onClick={test.start}>
            {t('测试', 'Test')}
          </Button>
        )}
        {isUsable(model) && !isActive && (
          <Button small onClick={() => attempt(updateSettings({ model: { active: model.id } }))}>
            {t('使用', 'Use')}
          </Button>
        )}
        {!hasNothingToRemove && model.state !== 'installing' && (
          <Menu
            trigger={<IconButton icon={Ellipsis} label={t(`${model.name} 的操作`, `Actions for ${model.name}`)} />}
            items={[
              model.endpoint && { label: t('编辑', 'Edit'), icon: Pencil, onSelect: () => setEditing(true) },
              model.state === 'loaded' && {
                label: t('释放内存', 'Free its memory'),
                icon: MemoryStick,
                onSelect: () => attempt(run('model.unload', {})),
              },
              { label: t('移除', 'Remove'), icon: Trash2, danger: true, onSelect: () => attempt(remove(model)) },
            ]}
          />
        )}
      </Row>
      {model.state === 'installing' && <Installing model={model} />}
      {model.warning && isActive && <Notice tone="warning">{pick(model.warning)}</Notice>}
      {model.state === 'missing' && <ProblemNotice problem={model.failure?.problem} />}
      {offer && <Offer offer={offer} />}
      <ProblemNotice problem={test.problem} />
      {tested && (
        <div role="status">
          <Notice tone={tested.ok ? 'ok' : 'warning'}>{pick(tested.detail)}</Notice>
        </div>
      )}
      {editing && <EndpointDialog endpoint={model.endpoint} onClose={() => setEditing(false)} />}
    </section>
  );
}
