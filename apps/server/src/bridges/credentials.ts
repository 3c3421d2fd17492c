// Where a bridge keeps its secret and its stored state.

import { join } from 'node:path';
import type { Host, Platform } from '@kohana/core';

/** Each link's name in `host.secrets`. */
export const SECRET_NAMES: Record<Platform, string> = {
  wechat: 'bridge.wechat.token',
  feishu: 'bridge.feishu.appSecret',
};

export function ledgerPath(host: Host, platform: Platform): string {
  return join(host.home.root, 'bridges', `${platform}.json`);
}
