import { attempt, Notice, NumberSelect, ProblemNotice, Row, Section, t, useQuery } from '../../kit/index.ts';
import { updateSettings, useSettings } from '../../state/settings.ts';
import './bridges.css';
import { FeishuSection } from './FeishuSection.tsx';
import { WechatSection } from './WechatSection.tsx';

const SECTIONS = { wechat: WechatSection, feishu: FeishuSection };

export default function BridgesPage() {
  const { data, problem } = useQuery('bridge.status', {}, ['bridge.changed', 'settings.changed']);
  const { approvalMinutes } = useSettings().bridges;
  return (
    <>
      <Notice>
        {t(
          '在手机上和这台电脑上的 Kohana 对话，电脑要开着并运行 Kohana。这些对话里的消息、回复和文件会经过腾讯或飞书的服务器。',
          "Talk from your phone to the Kohana on this computer, which must be awake and running. The messages, replies and files of those chats pass through Tencent's or Feishu's servers.",
        )}
      </Notice>
      <ProblemNotice problem={problem} />
      {data?.links.map((link) => {
        const Own = SECTIONS[link.platform];
        return <Own key={link.platform} link={link} />;
      })}
      <Section title={t('在手机上', 'On the phone')}>
        <Row
          label={t('等待同意的时间', 'Time to answer an approval')}
          help={t(
            '需要你同意的操作会在聊天里问你；超时就算拒绝。',
            'What needs your approval is asked in the chat. No answer counts as no.',
          )}
        >
          <NumberSelect
            value={approvalMinutes}
            usual={[2, 5, 10, 30, 60]}
            words={(minutes) => t(`${minutes} 分钟`, `${minutes} minutes`)}
            onChange={(minutes) => attempt(updateSettings({ bridges: { approvalMinutes: minutes } }))}
          />
        </Row>
        <Row
          label={t('命令', 'Commands')}
          help={t(
            '/new 新对话，/stop 停止，/undo 撤销，/novel 写小说，/help 查看全部。',
            '/new for a new chat, /stop, /undo, /novel, and /help for them all.',
          )}
        />
      </Section>
    </>
  );
}
