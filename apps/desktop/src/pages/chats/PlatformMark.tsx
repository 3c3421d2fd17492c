import { PLATFORM_NAMES } from '@kohana/core/protocol';
import { Badge, pick, t } from '../kit/index.ts';

/** An imported chat keeps its mark, also that of a platform which Kohana does not reach. */
export function PlatformMark({ platform }: { platform: string | null }) {
  if (!platform) return null;
  const names = new Map([
    ['wechat', pick(PLATFORM_NAMES.wechat)],
    ['feishu', pick(PLATFORM_NAMES.feishu)],
    ['dingtalk', t('钉钉', 'DingTalk')],
    ['telegram', 'Telegram'],
    ['qq', 'QQ'],
  ]);
  const tone = platform === 'wechat' ? 'ok' : platform === 'feishu' ? 'info' : 'plain';
  return <Badge tone={tone}>{names.get(platform) ?? platform}</Badge>;
}
