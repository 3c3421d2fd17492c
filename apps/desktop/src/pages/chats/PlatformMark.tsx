import { Badge, t } from '../kit/index.ts';

/** An imported chat keeps its mark, also that of a platform which Kohana does not reach. */
export function PlatformMark({ platform }: { platform: string | null }) {
  if (!platform) return null;
  const names = new Map([
    ['wechat', t('微信', 'WeChat')],
    ['feishu', t('飞书', 'Feishu')],
    ['dingtalk', t('钉钉', 'DingTalk')],
    ['telegram', 'Telegram'],
    ['qq', 'QQ'],
  ]);
  const tone = platform === 'wechat' ? 'ok' : platform === 'feishu' ? 'info' : 'plain';
  return <Badge tone={tone}>{names.get(platform) ?? platform}</Badge>;
}
