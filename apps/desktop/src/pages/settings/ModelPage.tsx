import { Plus } from 'lucide-react';
import { useState } from 'react';
import { attempt, Button, Empty, NumberSelect, Row, Section, Select, t } from '../kit/index.ts';
import { AddModelDialog } from '../models/AddModelDialog.tsx';
import { EndpointDialog } from '../models/EndpointDialog.tsx';
import { ModelRow } from '../models/ModelRow.tsx';
import { SourceSelect } from '../models/ModelSetup.tsx';
import { useLists } from '../state/lists.ts';
import { updateSettings, useSettings } from '../state/settings.ts';
import { SavedInput } from './SavedInput.tsx';

function RuntimeSection() {
  const { runtime, source, mirror, idleMinutes } = useSettings().model;
  return (
    <Section title={t('下载与运行', 'Downloads and runtime')}>
      <Row
        label={t('下载来源', 'Download from')}
        help={t('在中国大陆，魔搭或镜像通常更快。', 'In mainland China, ModelScope or a mirror is usually faster.')}
      >
        <SourceSelect />
      </Row>
      {source === 'mirror' && (
        <Row label={t('镜像地址', 'Mirror address')}>
          <SavedInput
            value={mirror}
            spellCheck={false}
            check={(text) =>
              /^https?:\/\/\S+$/.test(text) ? undefined : t('要以 https:// 开头', 'Start it with https://')
            }
            save={(text) => updateSettings({ model: { mirror: text } })}
          />
        </Row>
      )}
      <Row
        label={t('运行方式', 'Runtime')}
        help={t(
          '自动：Apple 芯片用 MLX，其他电脑用 llama.cpp。',
          'Automatic is MLX on Apple silicon, and llama.cpp elsewhere.',
        )}
      >
        <Select
          value={runtime}
          options={[
            { value: 'auto', label: t('自动', 'Automatic') },
            { value: 'mlx', label: 'MLX' },
            { value: 'llama', label: 'llama.cpp' },
          ]}
          onChange={(next) => attempt(updateSettings({ model: { runtime: next } }))}
        />
      </Row>
      <Row
        label={t('闲置后释放内存', 'Free memory when idle')}
        help={t('下一条消息会重新加载模型。', 'The next message loads the model again.')}
      >
        <NumberSelect
          value={idleMinutes}
          usual={[5, 15, 60, 0]}
          words={(minutes) => (minutes ? t(`${minutes} 分钟后`, `After ${minutes} minutes`) : t('从不', 'Never'))}
          onChange={(minutes) => attempt(updateSettings({ model: { idleMinutes: minutes } }))}
        />
      </Row>
    </Section>
  );
}

export function ModelPage() {
  const models = useLists((lists) => lists.models);
  const [adding, setAdding] = useState<'model' | 'endpoint'>();
  const rows = (endpoints: boolean) =>
    models
      .filter(({ origin }) => (origin === 'endpoint') === endpoints)
      .map((model) => <ModelRow key={model.id} model={model} />);
  const endpoints = rows(true);
  return (
    <>
      <Section
        title={t('这台电脑上', 'On this computer')}
        help={t('下载一次，之后不联网也能用。', 'Download once; after that it needs no network.')}
        actions={
          <Button small icon={Plus} onClick={() => setAdding('model')}>
            {t('添加模型', 'Add a model')}
          </Button>
        }
      >
        {rows(false)}
      </Section>
      <Section
        title={t('模型服务', 'Endpoints')}
        help={t(
          'Kimi 等云端模型，或 LM Studio、Ollama 这样的服务。',
          'A cloud model such as Kimi, or a server such as LM Studio or Ollama.',
        )}
        actions={
          <Button small icon={Plus} onClick={() => setAdding('endpoint')}>
            {t('添加服务', 'Add an endpoint')}
          </Button>
        }
      >
        {endpoints.length > 0 ? endpoints : <Empty>{t('还没有添加。', 'None yet.')}</Empty>}
      </Section>
      <RuntimeSection />
      {adding === 'model' && <AddModelDialog onClose={() => setAdding(undefined)} />}
      {adding === 'endpoint' && <EndpointDialog onClose={() => setAdding(undefined)} />}
    </>
  );
}
