import { expect } from 'vitest';
import { startKohana } from '../../../../test/support/kohana.ts';
import { startFeishuServer } from './feishu-server.ts';
import { startWechatServer } from './wechat-server.ts';

/** Both stand-ins, and the settings that keep Kohana from ever calling the real services. */
export async function startServices() {
  const [wechat, feishu] = await Promise.all([startWechatServer(), startFeishuServer()]);
  return { wechat, feishu, bridges: { wechat: wechat.settings, feishu: feishu.settings } };
}

export async function statusOf(client, platform) {
  return (await client.handle('bridge.status', {})).links.find((link) => link.platform === platform);
}

/** Logs in and pairs as a user does, and leaves the phone's screen empty. */
export async function pair(client, service) {
  const status = () => statusOf(client, service.platform);
  if (service.platform === 'wechat') {
    await client.handle('bridge.wechatLogin', {});
    service.confirmScan();
  } else {
    await client.handle('bridge.feishuConnect', { appId: service.appId, appSecret: service.appSecret });
    await expect.poll(status).toMatchObject({ state: 'connected', pairingCode: expect.any(String) });
    service.say((await status()).pairingCode);
  }
  await expect.poll(status).toMatchObject({ paired: true, unsent: 0 });
  service.shown.length = 0;
}

/** The owner's view of the chat. */
export function phoneOf(service) {
  let read = 0;
  return {
    texts: () => service.shown.map(({ text }) => text),
    /** The next message that has not been read yet; a reply that is still growing does not count. */
    async next() {
      await expect
        .poll(() => service.shown[read] && !service.shown[read].text?.endsWith(' …'), { interval: 20 })
        .toBe(true);
      return service.shown[read++];
    },
    async ask(text) {
      service.say(text);
      return (await this.next()).text;
    },
  };
}

export async function startUnlinked(options = {}) {
  const { bridges, ...services } = await startServices();
  const settings = { reflexes: false, ...options.settings, bridges: { ...bridges, ...options.settings?.bridges } };
  return { k: await startKohana({ ...options, start: true, settings }), ...services };
}

export async function startLinked(platform, options) {
  const { k, [platform]: service } = await startUnlinked(options);
  await pair(k, service);
  return { k, service, phone: phoneOf(service), status: () => statusOf(k, platform) };
}
