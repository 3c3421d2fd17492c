import { DEFAULT_VISION_MODEL, KIMI_ADDRESSES, type VisionState } from '@kohana/core/protocol';
import { useId, useState } from 'react';
import {
  attempt,
  Button,
  Field,
  Notice,
  ProblemNotice,
  Row,
  run,
  Section,
  Select,
  Switch,
  TextInput,
  t,
  useAction,
  useQuery,
} from '../../kit/index.ts';
import { useSettings } from '../../state/settings.ts';
import { whereItGoes } from './wording.ts';

function ModelForm({ state }: { state: VisionState | undefined }) {
  const saved = useSettings().vision;
  const [baseUrl, setBaseUrl] = useState(saved.baseUrl);
  const [model, setModel] = useState(saved.model);
  const [apiKey, setApiKey] = useState('');
  const [models, setModels] = useState<string[]>();
  const listId = useId();
  const kimi = Object.values(KIMI_ADDRESSES).find((address) => address === baseUrl);
  const hasKey = state?.hasKey && state.baseUrl === baseUrl;
  const save = useAction(async () => {
    setModels(undefined);
    setBaseUrl((await run('vision.configure', { baseUrl, model, apiKey: apiKey.trim() || undefined })).baseUrl);
    setApiKey('');
    setModels((await run('vision.models', {})).models);
  });
  const services = [
    { value: KIMI_ADDRESSES.china, label: t('Kimi（中国大陆）', 'Kimi (mainland China)') },
    { value: KIMI_ADDRESSES.global, label: t('Kimi（国际）', 'Kimi (international)') },
    { value: '', label: t('其他兼容 OpenAI 的服务，包括本机的', 'Another OpenAI-compatible one, local too') },
  ];
  const chooseService = (address: string) => {
    setBaseUrl(address);
    setModels(undefined);
    if (!address || !kimi) setModel(address ? DEFAULT_VISION_MODEL : '');
  };
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        void save.start();
      }}
    >
      <Field label={t('服务', 'Service')}>
        <Select<string> value={kimi ?? ''} options={services} onChange={chooseService} />
      </Field>
      {!kimi && (
        <Field label={t('地址', 'Address')}>
          <TextInput
            required
            value={baseUrl}
            spellCheck={false}
            placeholder="http://127.0.0.1:1234/v1"
            onChange={(event) => setBaseUrl(event.target.value)}
          />
        </Field>
      )}
      <Field
        label={t('API 密钥', 'API key')}
        help={
          kimi
            ? t(
                '在 Kimi（Moonshot）开放平台申请。两地的密钥不通用。',
                "From Kimi's (Moonshot's) developer platform. A key works in one region only.",
              )
            : t('本机的服务通常不需要。', 'A local server usually needs none.')
        }
      >
        <TextInput
          type="password"
          autoComplete="off"
          value={apiKey}
          required={Boolean(kimi) && !hasKey}
          placeholder={hasKey ? t('已保存；留空则不变', 'Saved; leave empty to keep it') : ''}
          onChange={(event) => setApiKey(event.target.value)}
        />
      </Field>
      <Field
        label={t('模型', 'Model')}
        help={
          kimi &&
          t(
            '这个模型下线后，Kohana 会改用它的后继，并告诉你。',
            'Once this model is retired, Kohana takes its successor and tells you.',
          )
        }
      >
        <TextInput
          required
          list={listId}
          value={model}
          spellCheck={false}
          onChange={(event) => setModel(event.target.value)}
        />
      </Field>
      <datalist id={listId}>
        {models?.map((id) => (
          <option key={id} value={id} />
        ))}
      </datalist>
      <div className="cluster">
        <Button type="submit" variant="primary" busy={save.busy}>
          {t('保存并检查', 'Save and check')}
        </Button>
        {hasKey && !state.fromEnvironment && (
          <Button
            variant="quiet"
            onClick={() => attempt(run('vision.configure', { baseUrl, model: saved.model, apiKey: '' }))}
          >
            {t('删除密钥', 'Remove the key')}
          </Button>
        )}
      </div>
      <ProblemNotice problem={save.problem} />
      {models &&
        (models.includes(model) ? (
          <Notice tone="ok">{t(`连接正常，可以使用 ${model}。`, `Connected, and ${model} is available.`)}</Notice>
        ) : (
          <Notice tone="warning">
            {t(`连接正常，但那里没有 ${model}。可用的有：`, `Connected, but ${model} is not there. It offers: `)}
            {models.slice(0, 20).join(', ')}
          </Notice>
        ))}
    </form>
  );
}

export default function VisionPage() {
  const { data: state, problem } = useQuery('vision.state', {}, ['settings.changed']);
  return (
    <>
      <ProblemNotice problem={problem} />
      {state?.fromEnvironment && (
        <Notice>
          {t(
            `KOHANA_VISION_* 环境变量代替了这里的设置。`,
            'The KOHANA_VISION_* variables stand in for these settings. ',
          )}
          {whereItGoes(state)}
        </Notice>
      )}
      <Section
        title={t('视觉模型', 'Vision model')}
        help={t(
          '它只把图片转写成文字；思考和回答仍由你的对话模型完成。',
          'It only turns a picture into text. Your chat model does the thinking and answers.',
        )}
      >
        <ModelForm state={state} />
      </Section>
      {state?.isSetUp && !state.fromEnvironment && (
        <Section title={t('隐私', 'Privacy')} help={t('换了地址会重新询问。', 'A new address is asked about again.')}>
          <Row label={t('发送图片前不再询问', 'Send pictures without asking')} help={whereItGoes(state)}>
            <Switch
              checked={state.isAgreed}
              onChange={(agreed) => attempt(run('vision.agree', { baseUrl: state.baseUrl, agreed }))}
            />
          </Row>
        </Section>
      )}
    </>
  );
}
