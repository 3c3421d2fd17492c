// Runs one OCR job in a child process: with the system's recogniser on macOS and Windows, and with PaddleOCR elsewhere
// or where the system's fails.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { type Host, KohanaError, type Watcher } from '@kohana/core';
import { DOWNLOAD_MEGABYTES, download, isDownloaded } from './downloads.ts';
import { type Job, Recognised } from './job.ts';

const PAGE_MILLISECONDS = 300_000;

async function run(host: Host, job: Job, signal: AbortSignal, onPage: (page: Recognised) => void): Promise<void> {
  const child = fork(join(host.appRoot, 'dist/engine/ocr-worker.js'), {
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    execArgv: [],
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    signal,
  });
  const timer = setTimeout(() => child.kill(), PAGE_MILLISECONDS);
  let complaint = '';
  child.stderr?.on('data', (text) => {
    complaint = (complaint + text).slice(-4000);
  });
  child.on('message', (message) => {
    timer.refresh();
    onPage(Recognised.parse(message));
  });
  child.send(job, () => {});
  const [code] = await once(child, 'close').finally(() => clearTimeout(timer));
  if (code === 0) return;
  const cause = /^\w*Error: (.{1,200})/m.exec(complaint)?.[1] ?? 'it ended early';
  throw new KohanaError('OCR_UNAVAILABLE', {
    zh: `文字识别失败了（${cause}）。`,
    en: `Text recognition failed (${cause}).`,
  });
}

async function fetchModels(folder: string, { chat, turnId, signal, onProgress }: Watcher): Promise<void> {
  const notice = {
    zh: `第一次识别图片里的文字，要从 PyPI 和 npm 下载 PaddleOCR（${DOWNLOAD_MEGABYTES} MB）。识别在这台电脑上完成，图片不会上传。`,
    en: `To read the words in pictures, PaddleOCR (${DOWNLOAD_MEGABYTES} MB) is downloaded once, from PyPI and npm. It runs on this computer, and no picture is uploaded.`,
  };
  chat.showCard(turnId, 'notice', notice, { tone: 'info' }, 'ocr-download');
  await download(folder, signal, (megabytes) =>
    onProgress({
      zh: `正在下载文字识别模型：${megabytes} / ${DOWNLOAD_MEGABYTES} MB`,
      en: `Downloading the text recognition models: ${megabytes} of ${DOWNLOAD_MEGABYTES} MB`,
    }),
  );
}

export async function recognise(
  host: Host,
  job: Job,
  watcher: Watcher,
  onPage: (page: Recognised) => void,
): Promise<void> {
  const { signal } = watcher;
  if (['darwin', 'win32'].includes(process.platform) && process.env.KOHANA_OCR !== 'paddle') {
    const isDone = await run(host, job, signal, onPage).then(
      () => true,
      () => false,
    );
    signal.throwIfAborted();
    if (isDone) return;
  }
  const models = join(host.home.cache, 'ocr', 'paddle');
  if (!isDownloaded(models)) await fetchModels(models, watcher);
  await run(host, { ...job, models }, signal, onPage);
}
