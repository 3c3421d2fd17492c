import type { ChatView, ModelEntry } from '@kohana/core/protocol';
import { activityWords } from '../kit/activity-words.ts';
import { formatNumber, Progress, t, useQuery } from '../kit/index.ts';
import { isUsable, whereItRuns } from '../models/words.ts';
import { useChat } from '../state/chat.ts';
import { useChatModel } from '../state/current.ts';
import { useDraft } from '../state/drafts.ts';

function stateWords(view: ChatView | undefined, model: ModelEntry | undefined): string {
  if (view?.approvals.length) return t('等你批准', 'Waiting for your approval');
  if (view?.live) return activityWords(view.live.activity);
  if (!model) return '';
  if (model.state === 'loading') return t('正在加载模型', 'Loading the model');
  return isUsable(model) ? whereItRuns(model) : t('模型还没准备好', 'The model is not set up yet');
}

function speedOf(view: ChatView | undefined): number | undefined {
  const latest = view?.turns.at(-1)?.steps.findLast((step) => step.type === 'assistant');
  return view?.live?.activity.tokensPerSecond ?? latest?.usage?.tokensPerSecond;
}

/** The host that a picture in the draft will be sent to. Until the user has agreed, it goes nowhere. */
function usePictureHost(): string | undefined {
  const { attachments } = useDraft(useChat((state) => state.chatId));
  const hasPicture = attachments.some(({ kind }) => kind === 'image');
  const { data } = useQuery('vision.state', hasPicture ? {} : null, ['settings.changed']);
  return data?.isSetUp && data.isAgreed && URL.canParse(data.baseUrl) ? new URL(data.baseUrl).host : undefined;
}

export function StatusLine() {
  const pictureHost = usePictureHost();
  const view = useChat((state) => state.view);
  const model = useChatModel();
  const speed = speedOf(view);
  const context = view?.context;
  const tone =
    view?.live || model?.state === 'loading'
      ? 'info'
      : model?.remote || pictureHost
        ? 'warning'
        : model && isUsable(model)
          ? 'ok'
          : 'plain';
  return (
    <div className="status-line">
      <span className={`status-dot tone-${tone}`} />
      <span className="truncate grow">
        {stateWords(view, model)}
        {pictureHost && t(`；图片会发送到 ${pictureHost}`, `; pictures are sent to ${pictureHost}`)}
      </span>
      {speed ? <span>{`${speed.toFixed(speed < 10 ? 1 : 0)} ${t('token/秒', 'tokens/s')}`}</span> : null}
      {context && (
        <span
          className="status-context"
          title={`${formatNumber(context.used)} / ${formatNumber(context.window)} tokens`}
        >
          <Progress label={t('已用上下文', 'Context used')} done={context.used} total={context.window} />
          {`${t('上下文', 'Context')} ${Math.ceil((100 * context.used) / context.window)}%`}
        </span>
      )}
    </div>
  );
}
