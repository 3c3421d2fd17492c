// The dialog that adds or edits a model server, and looks for one on this computer.

import { type Dialect, ENDPOINT_PRESETS, type ModelEntry } from '@kohana/core/protocol';
import { useId, useState } from 'react';
import {
  Button,
  Field,
  Fold,
  FormDialog,
  Notice,
  ProblemNotice,
  run,
  Select,
  TextInput,
  t,
  useAction,
} from '../kit/index.ts';

const isLoopback = (url: URL) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname);

export function EndpointDialog({ endpoint, onClose }: { endpoint?: ModelEntry['endpoint']; onClose(): void }) {
  const [baseUrl, setBaseUrl] = useState(endpoint?.baseUrl ?? '');
  const [model, setModel] = useState(endpoint?.model ?? '');
  const [label, setLabel] = useState(endpoint?.label ?? '');
  const [windowSize, setWindowSize] = useState(String(endpoint?.window ?? ''));
  const [dialect, setDialect] = useState<Dialect | ''>(endpoint?.dialect ?? '');
  /** Undefined keeps the stored key, which never comes back to the page. */
  const [apiKey, setApiKey] = useState<string>();
  const [offered, setOffered] = useState<string[]>();
  const listId = useId();

  const address = baseUrl.trim();
  const url = /^https?:\/\//i.test(address) && URL.canParse(address) ? new URL(address) : undefined;
  const preset = ENDPOINT_PRESETS.find((one) => one.baseUrl === address);
  const server = { id: endpoint?.id, baseUrl: address, apiKey };
  // The engine does not let a key follow its endpoint to another server.
  const keepsKey = endpoint?.hasKey && apiKey === undefined && url?.origin === new URL(endpoint.baseUrl).origin;

  const keyHint = preset?.needsKey
    ? t('在服务商的网站上获取', 'From the provider’s website')
    : t('本机服务通常不需要', 'A local server seldom needs one');

  const discover = useAction(async () => {
    const { models } = await run('model.discover', server);
    setOffered(models);
    if (!model && models[0]) setModel(models[0]);
  });
  const [running, setRunning] = useState<string[]>();
  const find = useAction(async () => {
    const { servers } = await run('model.findServers', {});
    setRunning(servers.map((one) => one.label));
    const found = servers.find((one) => one.models.length > 0) ?? servers[0];
    if (!found) return;
    setBaseUrl(found.baseUrl);
    setOffered(found.models);
    setModel(found.models[0] ?? '');
  });
  const findings = running?.length
    ? t(`正在运行：${running.join('、')}。`, `Running: ${running.join(', ')}.`)
    : t(
        '没有找到。请先启动 Ollama，或 LM Studio 的服务。',
        'None was found. Start Ollama, or LM Studio’s server, first.',
      );

  async function save() {
    const unmoved = endpoint?.baseUrl === address ? endpoint : undefined;
    await run('model.saveEndpoint', {
      ...server,
      model,
      label: label.trim() || undefined,
      kind: unmoved?.kind ?? preset?.kind,
      profile: unmoved?.profile,
      dialect: dialect || undefined,
      window: windowSize ? Number(windowSize) : undefined,
      activate: !endpoint,
    });
  }

  return (
    <FormDialog
      title={endpoint ? t('编辑模型服务', 'Edit endpoint') : t('添加模型服务', 'Add an endpoint')}
      action={endpoint ? t('保存', 'Save') : t('保存并使用', 'Save and use')}
      isComplete={url !== undefined && model.trim() !== ''}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label={t('服务', 'Service')} help={running && findings}>
        <div className="field-line">
          <Select
            value={preset?.baseUrl ?? ''}
            options={[
              { value: '', label: t('其他兼容 OpenAI 的服务', 'Any OpenAI-compatible server') },
              ...ENDPOINT_PRESETS.map((one) => ({ value: one.baseUrl, label: one.label })),
            ]}
            onChange={setBaseUrl}
          />
          <Button busy={find.busy} onClick={find.start}>
            {t('在本机查找', 'Look on this computer')}
          </Button>
        </div>
      </Field>
      <Field
        label={t('地址', 'Address')}
        help={
          address && !url && t('地址要以 http:// 或 https:// 开头。', 'An address starts with http:// or https://.')
        }
      >
        <TextInput
          placeholder="https://…/v1"
          spellCheck={false}
          value={baseUrl}
          onChange={(event) => setBaseUrl(event.target.value)}
        />
      </Field>
      <Field label={t('API 密钥', 'API key')}>
        <div className="field-line">
          <TextInput
            type="password"
            autoComplete="off"
            placeholder={keepsKey ? t('已保存，留空则不变', 'Saved; leave empty to keep it') : keyHint}
            value={apiKey ?? ''}
            onChange={(event) => setApiKey(event.target.value || undefined)}
          />
          {keepsKey && <Button onClick={() => setApiKey('')}>{t('删除密钥', 'Delete key')}</Button>}
        </div>
      </Field>
      <Field
        label={t('模型名称', 'Model name')}
        help={offered && t(`找到 ${offered.length} 个模型。`, `Models found: ${offered.length}.`)}
      >
        <div className="field-line">
          <TextInput
            list={listId}
            spellCheck={false}
            value={model}
            onChange={(event) => setModel(event.target.value)}
          />
          <Button busy={discover.busy} disabled={!url} onClick={discover.start}>
            {t('获取列表', 'List models')}
          </Button>
        </div>
        <datalist id={listId}>
          {offered?.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </Field>
      <Fold summary={t('更多选项', 'More options')}>
        <div className="stack">
          <Field label={t('显示名称', 'Shown as')}>
            <TextInput
              maxLength={80}
              placeholder={model}
              value={label}
              onChange={(event) => setLabel(event.target.value)}
            />
          </Field>
          <Field label={t('最大上下文（token）', 'Largest context (tokens)')}>
            <TextInput
              type="number"
              min={2048}
              placeholder={t('自动', 'Automatic')}
              value={windowSize}
              onChange={(event) => setWindowSize(event.target.value)}
            />
          </Field>
          <Field label={t('工具调用格式', 'Tool call format')}>
            <Select<Dialect | ''>
              value={dialect}
              options={[
                { value: '', label: t('自动', 'Automatic') },
                { value: 'native', label: t('服务器原生', 'The server’s own') },
                { value: 'minicpm', label: 'MiniCPM XML' },
                { value: 'granite', label: 'Granite' },
                { value: 'hermes', label: 'Hermes (SmolLM3, Qwen)' },
                { value: 'json', label: '<tool_call> JSON' },
              ]}
              onChange={setDialect}
            />
          </Field>
        </div>
      </Fold>
      {url && !isLoopback(url) && (
        <Notice tone="warning">
          {t(
            `使用它时，你的消息、相关的记忆和它读到的文件内容都会发送到 ${url.host}。`,
            `While it is in use, your messages, related memories and the files it reads are sent to ${url.host}.`,
          )}
        </Notice>
      )}
      <ProblemNotice problem={discover.problem ?? find.problem} />
    </FormDialog>
  );
}
