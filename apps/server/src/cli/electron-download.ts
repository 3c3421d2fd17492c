// Runs Electron's own installer, which verifies its download but says nothing and waits for ever. This picks a mirror
// to match the npm registry, shows how much has come, and gives up on silence.
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { terminal } from './terminal.ts';

/** With the start-up and the last look, under twenty seconds. */
const SILENCE_MILLISECONDS = 18_000;
const LOOKS_IN_A_SILENCE = 36;
const CHINESE_REGISTRY = /(?:^|\.)(?:npmmirror\.com|taobao\.org|tencent\.com|huaweicloud\.com|aliyun\.com|cn)$/;
const CHINESE_MIRROR = 'https://npmmirror.com/mirrors/electron/';

/** Whoever needs a mirror for npm needs one for GitHub. One that the user has set stands. */
async function mirrorForRegistry(): Promise<string | undefined> {
  if (process.env.ELECTRON_MIRROR) return process.env.ELECTRON_MIRROR;
  const registry =
    process.env.npm_config_registry ||
    (await execa('npm', ['config', 'get', 'registry'], { reject: false, timeout: 5000 })).stdout;
  return registry && URL.canParse(registry) && CHINESE_REGISTRY.test(new URL(registry).hostname)
    ? CHINESE_MIRROR
    : undefined;
}

function bytesIn(folder: string): number {
  try {
    return readdirSync(folder, { recursive: true, encoding: 'utf8' }).reduce(
      (sum, name) => sum + statSync(join(folder, name)).size,
      0,
    );
  } catch {
    return 0;
  }
}

/** `folder` is Electron's package. It gives what the installer complained of, or that it was stopped for its silence. */
export async function downloadElectron(folder: string, silence = SILENCE_MILLISECONDS) {
  const env = { ELECTRON_GET_USE_PROXY: '1', ELECTRON_MIRROR: await mirrorForRegistry() };
  // The installer downloads into its temporary folder and unpacks into dist/, so their sizes are its progress.
  const scratch = mkdtempSync(join(tmpdir(), 'kohana-electron-'));
  const stop = new AbortController();
  let [seen, stillLooks] = ['0 0', 0];
  const watch = setInterval(() => {
    const [fetched, unpacked] = [bytesIn(scratch), bytesIn(join(folder, 'dist'))];
    stillLooks = seen === `${fetched} ${unpacked}` ? stillLooks + 1 : 0;
    seen = `${fetched} ${unpacked}`;
    if (stillLooks >= LOOKS_IN_A_SILENCE) stop.abort();
    const megabytes = (fetched / 1e6).toFixed(1);
    if (unpacked > 0) terminal.progress({ zh: '正在解压 Electron…', en: 'Unpacking Electron…' });
    else terminal.progress({ zh: `Electron 已下载 ${megabytes} MB`, en: `Electron: ${megabytes} MB downloaded` });
  }, silence / LOOKS_IN_A_SILENCE);
  const { stderr, isCanceled } = await execa(process.execPath, [join(folder, 'install.js')], {
    env: { ...env, TMPDIR: scratch, TEMP: scratch, TMP: scratch },
    stdin: 'ignore',
    cancelSignal: stop.signal,
    reject: false,
  });
  clearInterval(watch);
  terminal.clearProgress();
  rmSync(scratch, { recursive: true, force: true });
  return { stderr, wasSilent: isCanceled };
}
