// Imports what belongs to no persona, such as model endpoints and bridge logins.

import { join } from 'node:path';
import { type Platform, Settings } from '@kohana/core';
import { SECRET_NAMES } from '../bridges/credentials.ts';
import { markOf } from './journal.ts';
import type { Pass } from './pass.ts';
import { RetiredSettings } from './retired.ts';

const NOTES = {
  models: {
    zh: '导入的模型服务不会自动启用：在你亲自选用之前，不会有任何内容发给它们。',
    en: 'Imported endpoints are not put to use: nothing is sent to one until you choose it.',
  },
  bridges: {
    zh: '微信和飞书保持关闭。先退出 OpenHanako，再到设置里开启并重新配对。',
    en: 'WeChat and Feishu stay off. Quit OpenHanako first, then switch them on and pair again in the settings.',
  },
  retired: {
    zh: 'Kohana 用不到的旧设置会原样保存在数据文件夹的 imports 里。',
    en: 'Old settings that Kohana has no use for are kept as they were, under imports in its data folder.',
  },
};

/** Does what no earlier run has done, and says whether there was any such. */
async function once(pass: Pass, mark: string, isThere: boolean, work: () => unknown): Promise<boolean> {
  if (isThere || pass.journal.read().marks.includes(mark)) return false;
  pass.tally.hasNews = true;
  if (pass.isPreview) return true;
  await work();
  pass.journal.update((stored) => ({ ...stored, marks: [...stored.marks, mark] }));
  return true;
}

async function bringEndpoints(pass: Pass): Promise<void> {
  const { host, tally } = pass;
  let hasNew = false;
  for (const { file, ...endpoint } of pass.source.endpoints) {
    const { baseUrl, model } = endpoint;
    const isThere = host.settings.current.model.endpoints.some(
      (known) => known.baseUrl === baseUrl && known.model === model,
    );
    const save = () => pass.client().handle('model.saveEndpoint', { ...endpoint, activate: false });
    const isNew = await tally.attempt(file, () => once(pass, markOf(baseUrl, model), isThere, save));
    if (isNew !== undefined) tally.count('models', isNew ? 'added' : 'known');
    hasNew ||= Boolean(isNew);
  }
  if (hasNew) tally.notes.push(NOTES.models);
}

async function importLogin(pass: Pass, platform: Platform, secret: string, settings: object): Promise<boolean> {
  const { host } = pass;
  const isNew = await once(pass, markOf(platform), Boolean(host.secrets.get(SECRET_NAMES[platform])), () => {
    host.settings.update({ bridges: { [platform]: { ...settings, enabled: false } } });
    host.secrets.set(SECRET_NAMES[platform], secret);
  });
  pass.tally.count('bridges', isNew ? 'added' : 'known');
  return isNew;
}

async function bringLogins(pass: Pass): Promise<void> {
  const { wechat, feishu } = pass.source;
  const hasWechat = wechat && (await importLogin(pass, 'wechat', wechat.token, {}));
  const hasFeishu = feishu && (await importLogin(pass, 'feishu', feishu.appSecret, { appId: feishu.appId }));
  if (hasWechat || hasFeishu) pass.tally.notes.push(NOTES.bridges);
}

/** Only where the user has not chosen for themselves. */
async function bringPreferences(pass: Pass, firstPersonaId: string | undefined): Promise<void> {
  const { settings } = pass.host;
  const userName = pass.source.userName?.slice(0, 60);
  await once(pass, markOf('userName'), !userName || Boolean(settings.current.userName), () =>
    settings.update({ userName }),
  );
  const { personaId: initial } = Settings.parse({});
  const isSettled = !firstPersonaId || firstPersonaId === initial || settings.current.personaId !== initial;
  await once(pass, markOf('personaId'), isSettled, () => settings.update({ personaId: firstPersonaId }));
}

function keepRetired({ host, source, tally, isPreview }: Pass): void {
  const store = new RetiredSettings(host);
  const fresh = store.newAmong(source.retired);
  if (fresh.length === 0) return;
  if (!isPreview) store.keep(fresh);
  tally.hasNews = true;
  tally.notes.push(NOTES.retired);
}

export async function importSettings(pass: Pass, firstPersonaId: string | undefined): Promise<void> {
  const file = join(pass.source.root, 'user', 'preferences.json');
  await bringEndpoints(pass);
  await pass.tally.attempt(file, () => bringLogins(pass));
  await pass.tally.attempt(file, () => bringPreferences(pass, firstPersonaId));
  await pass.tally.attempt(file, () => keepRetired(pass));
}
