// The bridges feature: the commands that set WeChat and Feishu up, and the starting and stopping of both.

import { rmSync } from 'node:fs';
import {
  type CommandArguments,
  type ComponentStatus,
  type Feature,
  type Host,
  type LinkStatus,
  type Localized,
  type ModelSource,
  PLATFORM_NAMES,
} from '@kohana/core';
import { ledgerPath, SECRET_NAMES } from './credentials.ts';
import { Switchboard } from './switchboard.ts';
import type { QrLogin } from './wechat/login.ts';

const STATES: Record<LinkStatus['state'], { state: ComponentStatus['state']; detail: Localized }> = {
  off: { state: 'off', detail: { zh: '未开启', en: 'Off' } },
  connecting: { state: 'warning', detail: { zh: '正在连接', en: 'Connecting' } },
  connected: { state: 'ok', detail: { zh: '已连接', en: 'Connected' } },
  retrying: { state: 'warning', detail: { zh: '正在重新连接', en: 'Reconnecting' } },
  failed: { state: 'error', detail: { zh: '连接失败', en: 'Failed' } },
};

function componentOf({ platform, state, paired, lastError }: LinkStatus): ComponentStatus {
  const component = { id: platform, name: PLATFORM_NAMES[platform], ...STATES[state] };
  if (state !== 'connected') return { ...component, detail: lastError?.problem.message ?? component.detail };
  return paired
    ? component
    : { ...component, state: 'warning', detail: { zh: '等待配对', en: 'Waiting to be paired' } };
}

/** WeChat and Feishu: two more clients of the engine. */
export function createBridges(host: Host, { models }: { models: ModelSource }): Feature {
  const boards = { wechat: new Switchboard(host, models, 'wechat'), feishu: new Switchboard(host, models, 'feishu') };
  const all = Object.values(boards);
  let login: QrLogin | undefined;
  let unsubscribe = () => {};

  function endLogin(): void {
    login?.cancel();
    login = undefined;
    boards.wechat.login = undefined;
  }

  async function startLogin() {
    const { QrLogin } = await import('./wechat/login.ts');
    endLogin();
    login = new QrLogin(host.settings.current.bridges.wechat.apiUrl, {
      onStep(step) {
        boards.wechat.login = step;
        boards.wechat.announce();
      },
      onConfirmed: ({ token, ownerId, botUrl }) =>
        boards.wechat.restart(() => {
          host.secrets.set(SECRET_NAMES.wechat, token);
          host.settings.update({ bridges: { wechat: { enabled: true, ownerId, botUrl } } });
          endLogin();
        }),
    });
    return login.start();
  }

  async function connectFeishu({ appId, appSecret, domain }: CommandArguments<'bridge.feishuConnect'>) {
    const { FeishuApi } = await import('./feishu/api.ts');
    const stored = host.settings.current.bridges.feishu;
    const app = { appId, domain: domain ?? stored.domain };
    // A stored secret goes only to the app and address that it was given for.
    const isSameApp = app.appId === stored.appId && app.domain === stored.domain;
    const secret = appSecret || (isSameApp && host.secrets.get(SECRET_NAMES.feishu)) || '';
    await new FeishuApi({ ...app, appSecret: secret }, new AbortController().signal).token();
    await boards.feishu.restart(() => {
      host.secrets.set(SECRET_NAMES.feishu, secret);
      host.settings.update({ bridges: { feishu: { ...app, enabled: true } } });
    });
    return {};
  }

  return {
    commands: {
      'bridge.status': () => ({ links: all.map(({ status }) => status) }),
      'bridge.wechatLogin': startLogin,
      'bridge.wechatVerify'({ code }) {
        login?.verify(code);
        return {};
      },
      'bridge.wechatCancelLogin'() {
        endLogin();
        boards.wechat.announce();
        return {};
      },
      'bridge.feishuConnect': connectFeishu,
      async 'bridge.reconnect'({ platform }) {
        await boards[platform].restart();
        return {};
      },
      async 'bridge.unpair'({ platform }) {
        await boards[platform].restart(async () => (await boards[platform].openLedger()).forgetOwner());
        return {};
      },
      async 'bridge.remove'({ platform }) {
        await boards[platform].restart(() => {
          const forgotten = platform === 'wechat' ? { ownerId: undefined, botUrl: undefined } : { appId: '' };
          host.settings.update({ bridges: { [platform]: { ...forgotten, enabled: false } } });
          host.secrets.set(SECRET_NAMES[platform], undefined);
          rmSync(ledgerPath(host, platform), { force: true });
        });
        return {};
      },
    },
    status: () => all.map(({ status }) => componentOf(status)),
    async start(engine) {
      unsubscribe = host.subscribe(({ type }) => {
        if (type !== 'settings.changed') return;
        for (const board of all) board.follow().catch((error) => console.error('A bridge did not start:', error));
      });
      await Promise.all(all.map((board) => board.start(engine)));
    },
    async close() {
      unsubscribe();
      endLogin();
      await Promise.all(all.map((board) => board.close()));
    },
  };
}
