import { ImageUp } from 'lucide-react';
import { Button, Card, ProblemNotice, run, t, useAction, useQuery } from '../../kit/index.ts';
import { openSettings } from '../../state/layout.ts';
import { resend } from '../../state/sending.ts';
import type { CardProps } from '../feature.ts';
import { useTurnIfLast } from './last-turn.ts';
import { whereItGoes } from './wording.ts';

export default function HeldCard({ chatId, turnId, data }: CardProps<'pictureHeld'>) {
  const { data: state } = useQuery('vision.state', {}, ['settings.changed']);
  const lastTurn = useTurnIfLast(turnId);
  const send = useAction(async (agreeTo?: string) => {
    if (agreeTo) await run('vision.agree', { baseUrl: agreeTo });
    if (lastTurn) await resend(chatId, lastTurn);
  });
  // While the picture can still be sent, the card speaks of the address as it is now.
  const now = lastTurn ? state : undefined;
  const needsSetup = now ? !now.isSetUp : data.needs === 'setup';
  return (
    <Card
      icon={ImageUp}
      title={
        needsSetup
          ? t('看图需要一个视觉模型', 'Pictures need a vision model')
          : t('要发送这张图片吗？', 'Send this picture?')
      }
      actions={
        <>
          {now?.isSetUp && (
            <Button
              small
              variant="primary"
              busy={send.busy}
              onClick={() => send.start(now.isAgreed ? undefined : now.baseUrl)}
            >
              {now.isAgreed ? t('发送图片', 'Send the picture') : t('同意并发送', 'Agree and send')}
            </Button>
          )}
          <Button small variant={needsSetup ? 'primary' : 'quiet'} onClick={() => openSettings('vision')}>
            {needsSetup ? t('去设置', 'Set one up') : t('图片设置', 'Picture settings')}
          </Button>
        </>
      }
    >
      <p>
        {needsSetup
          ? t(
              '本机的模型只能读文字。填入 Kimi 的 API 密钥，或任何兼容 OpenAI 的视觉模型，它就会把图片转写成文字。',
              'The model on this computer reads only text. Enter a Kimi API key, or any OpenAI-compatible vision model, to have pictures turned into text for it.',
            )
          : whereItGoes(now ?? data)}
      </p>
      {!needsSetup && !now?.isAgreed && (
        <p className="muted small">
          {t(
            '同意后，以后的图片不再询问；可以在设置里撤回。',
            'Once you agree, later pictures go without asking. You can take it back in Settings.',
          )}
        </p>
      )}
      <ProblemNotice problem={send.problem} />
    </Card>
  );
}
