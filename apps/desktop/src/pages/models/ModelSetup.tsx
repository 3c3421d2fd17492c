// Downloading a missing model: its source, its progress, and the offer of another.

import type { DownloadSource, ModelEntry, ModelOffer } from '@kohana/core/protocol';
import { Download } from 'lucide-react';
import {
  attempt,
  Badge,
  Button,
  Card,
  formatBytes,
  ProblemNotice,
  Progress,
  pick,
  run,
  Select,
  t,
} from '../kit/index.ts';
import { updateChat, useChat } from '../state/chat.ts';
import { useChatModel } from '../state/current.ts';
import { openSettings } from '../state/layout.ts';
import { loadSettingsAndModels, useLists } from '../state/lists.ts';
import { updateSettings, useSettings } from '../state/settings.ts';
import { isUsable, progressWords } from './words.ts';

export async function install(id: string, activate: boolean): Promise<void> {
  const { outcome } = await run('model.install', { id, activate });
  const { view, choices } = useChat.getState();
  const ownId = view?.chat.modelId ?? choices.modelId;
  await loadSettingsAndModels();
  const own = useLists.getState().models.find((model) => model.id === ownId);
  if (outcome === 'ready' && activate && own && !isUsable(own)) await updateChat({ modelId: null });
}

export function SourceSelect({ label }: { label?: string }) {
  const { source, mirror } = useSettings().model;
  const host = new URL(mirror).host;
  return (
    <Select<DownloadSource>
      label={label}
      value={source}
      options={[
        { value: 'auto', label: t('自动选择来源', 'Whichever hub answers') },
        { value: 'huggingface', label: 'Hugging Face' },
        { value: 'mirror', label: t(`镜像（${host}）`, `Mirror (${host})`) },
        { value: 'modelscope', label: t('魔搭 ModelScope', 'ModelScope') },
      ]}
      onChange={(next) => attempt(updateSettings({ model: { source: next } }))}
    />
  );
}

export function Installing({ model }: { model: ModelEntry }) {
  const { phase, figures } = progressWords(model.progress);
  return (
    <div className="installing">
      <Progress label={`${phase} ${model.name}`} done={model.progress?.done} total={model.progress?.total} />
      <span className="muted small">{figures ? `${phase} · ${figures}` : phase}</span>
      <Button small variant="quiet" onClick={() => attempt(run('model.cancel', { id: model.id }))}>
        {t('暂停', 'Pause')}
      </Button>
    </div>
  );
}

export function Offer({ offer }: { offer: ModelOffer }) {
  const isHere = useLists((lists) => lists.models.some((model) => model.id === offer.id && isUsable(model)));
  const size = isHere ? '' : ` · ${formatBytes(offer.downloadBytes)}`;
  return (
    <div className="offer">
      <p className="small">{pick(offer.caveat)}</p>
      <Button onClick={() => attempt(install(offer.id, true))}>
        {t(`改用 ${offer.name}`, `Use ${offer.name} instead`) + size}
      </Button>
    </div>
  );
}

export function downloadWords({ failure, partialBytes, downloadBytes, mostDownloadBytes }: ModelEntry): string {
  if (failure) return t('重试', 'Try again');
  if (partialBytes) return t('继续下载', 'Resume');
  if (!downloadBytes) return t('安装', 'Install');
  const most = mostDownloadBytes ? ` – ${formatBytes(mostDownloadBytes)}` : '';
  return `${t('下载', 'Download')} · ${formatBytes(downloadBytes)}${most}`;
}

/** The way from a missing model to a usable one. While a model taken in its stead installs, that one is shown. */
export function ModelSetup({ wanted }: { wanted: ModelEntry }) {
  const offer = wanted.failure?.offer;
  const offered = useLists((lists) => lists.models.find(({ id }) => id === offer?.id));
  const model = offered?.state === 'installing' ? offered : wanted;
  return (
    <Card>
      <div>
        <div className="card-title">
          {model.name}
          {model.englishOnly && <Badge tone="warning">{t('仅英文', 'English only')}</Badge>}
          {isUsable(model) && <Badge tone="ok">{t('已就绪', 'Ready')}</Badge>}
        </div>
        {model.about && <p className="muted small">{pick(model.about)}</p>}
        {model.warning && <p className="small">{pick(model.warning)}</p>}
      </div>
      {model.state === 'installing' && <Installing model={model} />}
      {model.state === 'missing' && (
        <>
          <ProblemNotice problem={model.failure?.problem} />
          <div className="cluster setup-actions">
            <Button
              variant={offer ? 'plain' : 'primary'}
              icon={Download}
              onClick={() => attempt(install(model.id, true))}
            >
              {downloadWords(model)}
            </Button>
            <SourceSelect label={t('下载来源', 'Download from')} />
            <Button variant="quiet" onClick={() => openSettings('model')}>
              {t('其他模型…', 'Other models…')}
            </Button>
          </div>
          {offer && <Offer offer={offer} />}
          <ProblemNotice problem={offered?.failure?.problem} />
        </>
      )}
    </Card>
  );
}

export function MissingModel() {
  const model = useChatModel();
  return model && !isUsable(model) ? <ModelSetup wanted={model} /> : null;
}
