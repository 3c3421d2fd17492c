// The words for a model's state and an install's progress.

import type { InstallProgress, ModelEntry } from '@kohana/core/protocol';
import { formatBytes, formatDuration, t } from '../kit/index.ts';

export const isUsable = ({ state }: ModelEntry) => state !== 'missing' && state !== 'installing';

export function whereItRuns({ remote, endpoint }: ModelEntry): string {
  if (!remote) return t('在这台电脑上运行', 'Runs on this computer');
  const host = endpoint ? new URL(endpoint.baseUrl).host : t('另一台电脑', 'another computer');
  return t(`消息会发送到 ${host}`, `Messages are sent to ${host}`);
}

export function progressWords(progress: InstallProgress | undefined): { phase: string; figures: string } {
  const { phase = 'preparing', done = 0, total, bytesPerSecond, secondsLeft } = progress ?? {};
  const phases = {
    preparing: t('正在准备', 'Getting ready'),
    runtime: t('正在安装运行环境', 'Installing the runtime'),
    downloading: t('正在下载', 'Downloading'),
    verifying: t('正在校验', 'Checking'),
    converting: t('正在转换', 'Converting'),
  };
  const figures = [
    total && `${formatBytes(done)} / ${formatBytes(total)}`,
    bytesPerSecond && `${formatBytes(bytesPerSecond)}/s`,
    secondsLeft && t(`还需约 ${formatDuration(secondsLeft)}`, `about ${formatDuration(secondsLeft)} left`),
  ];
  return { phase: phases[phase], figures: figures.filter(Boolean).join(' · ') };
}
