import { GENERATION_LIMITS, MAX_LOCAL_CONTEXT, type ModelEntry } from '@kohana/core/protocol';
import { RotateCcw } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import {
  attempt,
  Button,
  formatBytes,
  formatNumber,
  IconButton,
  Notice,
  Progress,
  Row,
  Section,
  t,
} from '../kit/index.ts';
import { useActiveModel, useLists } from '../state/lists.ts';
import { updateSettings, useSettings } from '../state/settings.ts';
import { SavedInput } from './SavedInput.tsx';

type Name = keyof typeof GENERATION_LIMITS;

const STEPS: Record<Name, number> = {
  context: 1024,
  maxOutput: 64,
  temperature: 0.05,
  topP: 0.01,
  topK: 1,
  minP: 0.01,
  repetitionPenalty: 0.01,
};
/** Past this share of the computer's memory, other programs start to crawl. */
const COMFORTABLE_SHARE = 0.6;

const words = (): Record<Name, [label: string, help: string]> => ({
  context: [
    t('上下文长度', 'Context'),
    t(
      '模型一次能看到多少 token。越长记得越多，也越占内存。',
      'How many tokens the model sees at once. Longer keeps more in mind, and takes more memory.',
    ),
  ],
  maxOutput: [
    t('单次回复上限', 'Max output'),
    t(
      '一次回复最多写多少 token。写满了可以点「继续写」。',
      'The most tokens in one reply. At the limit, you can press Continue.',
    ),
  ],
  temperature: [
    t('温度', 'Temperature'),
    t('低则稳妥，高则多变。使用工具时宜低。', 'Low is steady, high is varied. Tools work best when it is low.'),
  ],
  topP: [
    'Top P',
    t(
      '只从累计概率达到这个值的词里挑。1 表示不限。',
      'Picks only among the words that make up this much probability. 1 is off.',
    ),
  ],
  topK: [
    'Top K',
    t('只从最可能的这么多个词里挑。0 表示不限。', 'Picks only among this many of the likeliest words. 0 is off.'),
  ],
  minP: [
    'Min P',
    t(
      '去掉概率不到最佳词这个比例的词。0 表示不限。MiniCPM5 的官方说明建议 0；Kohana 默认 0.05，这是它在实际使用中用过的值。',
      'Drops words less likely than this share of the best one. 0 is off. MiniCPM5’s card advises 0; Kohana keeps 0.05, which the model has been used with in practice.',
    ),
  ],
  repetitionPenalty: [
    t('重复惩罚', 'Repetition penalty'),
    t('越高越少重复，太高会词不达意。1 表示关闭。', 'Higher repeats less; too high garbles. 1 is off.'),
  ],
});

const save = (name: Name, value: number) => updateSettings({ generation: { [name]: value } });

function Setting({ name, most = GENERATION_LIMITS[name].max }: { name: Name; most?: number }) {
  const saved = useSettings().generation[name];
  const [dragged, setDragged] = useState<number>();
  const slider = useRef<HTMLInputElement>(null);
  const { min, initial } = GENERATION_LIMITS[name];
  const [label, help] = words()[name];
  const whole = STEPS[name] >= 1;
  const value = dragged ?? saved;

  const release = useEffectEvent(async (next: number) => {
    await attempt(save(name, next));
    setDragged((now) => (now === next ? undefined : now));
  });
  // The element's own `change`, unlike React's, waits until the thumb is let go.
  useEffect(() => {
    const element = slider.current;
    const listener = () => release(Number(element?.value));
    element?.addEventListener('change', listener);
    return () => element?.removeEventListener('change', listener);
  }, []);

  const numberIn = (text: string) =>
    text
      ? Number(
          text
            .normalize('NFKC')
            .replace('。', '.')
            .replace(',', whole ? '' : '.'),
        )
      : Number.NaN;
  function check(text: string): string | undefined {
    const number = numberIn(text);
    if (number >= min && number <= most && (!whole || Number.isInteger(number))) return undefined;
    return t(
      `请填 ${min} 到 ${most} 之间的${whole ? '整数' : '数'}`,
      `Enter a ${whole ? 'whole ' : ''}number from ${min} to ${most}`,
    );
  }

  return (
    <div className="tuning">
      <Row label={label} help={help}>
        <div className="tuning-slider">
          <input
            ref={slider}
            type="range"
            aria-label={label}
            min={min}
            max={most}
            step={STEPS[name]}
            value={value}
            onChange={(event) => setDragged(Number(event.target.value))}
          />
          <span>{min}</span>
          <span>{most}</span>
        </div>
        <SavedInput
          inputMode="decimal"
          value={String(value)}
          check={check}
          save={(text) => save(name, numberIn(text))}
        />
        <IconButton
          icon={RotateCcw}
          label={t(`把${label}恢复为 ${initial}`, `Reset ${label} to ${initial}`)}
          disabled={saved === initial}
          onClick={() => attempt(save(name, initial))}
        />
      </Row>
    </div>
  );
}

function MemoryCost({ model, context }: { model: ModelEntry; context: number }) {
  const memoryBytes = useLists((lists) => lists.memoryBytes);
  if (!model.weightBytes || !model.kvBytesPerToken) {
    const elsewhere = t(
      '这个模型由模型服务运行，内存由那边决定。',
      'An endpoint runs this model, so its memory is that server’s affair.',
    );
    const unknown = t('下载模型后，这里会显示内存占用。', 'The memory it takes is shown once the model is downloaded.');
    return <p className="muted small">{model.runtime === 'endpoint' ? elsewhere : unknown}</p>;
  }
  const contextBytes = context * model.kvBytesPerToken;
  const bytes = model.weightBytes + contextBytes;
  const [all, weights, cache] = [bytes, model.weightBytes, contextBytes].map(formatBytes);
  // Memory is sold in binary gigabytes: a "16 GB" laptop should read as 16.
  const machine = `${Math.round(memoryBytes / 2 ** 30)} GB`;
  return (
    <div className="stack">
      <Row
        label={t(`约占内存 ${all}`, `About ${all} of memory`)}
        help={t(
          `${model.name} 本身 ${weights}，${formatNumber(context)} token 的上下文 ${cache}。这台电脑共有 ${machine}。`,
          `${weights} for ${model.name} and ${cache} for a context of ${formatNumber(context)} tokens. This computer has ${machine}.`,
        )}
      />
      <Progress label={t('内存占用', 'Memory taken')} done={bytes} total={memoryBytes} />
      {bytes > memoryBytes * COMFORTABLE_SHARE && (
        <Notice tone="warning">
          {t('这会让电脑变慢，建议调小上下文。', 'This will slow the computer down. Choose a smaller context.')}
        </Notice>
      )}
    </div>
  );
}

export function ContextPage() {
  const { context, maxOutput, temperature } = useSettings().generation;
  const model = useActiveModel();
  const ceiling = model?.runtime === 'endpoint' ? GENERATION_LIMITS.context.max : MAX_LOCAL_CONTEXT;
  const most = Math.min(ceiling, model?.window ?? ceiling);
  const longestReply = Math.floor(Math.min(context, most) / 2);
  const initial = Object.fromEntries(Object.entries(GENERATION_LIMITS).map(([name, limits]) => [name, limits.initial]));
  return (
    <>
      <Section
        title={t('长度', 'Length')}
        help={t('改动即时保存，从下一条消息起生效。', 'Changes are saved at once, and hold from the next message.')}
      >
        <Setting name="context" most={Math.max(most, GENERATION_LIMITS.context.min)} />
        {model && context > most && (
          <p className="muted small">
            {t(
              `${model.name} 最多支持 ${formatNumber(most)} token，实际按这个数使用。`,
              `${model.name} takes ${formatNumber(most)} tokens at most, so that is what is used.`,
            )}
          </p>
        )}
        {model && <MemoryCost model={model} context={Math.min(context, most)} />}
        <Setting name="maxOutput" />
        {maxOutput > longestReply && (
          <Notice tone="warning">
            {t(
              `实际按 ${formatNumber(longestReply)} 发送：回复最多占上下文的一半，另一半要留给你的消息和之前的对话。想写得更长，请调大上下文。`,
              `${formatNumber(longestReply)} is what is sent: a reply may take half of the context, and the rest is for your message and the chat so far. For more, raise the context.`,
            )}
          </Notice>
        )}
      </Section>
      <Section
        title={t('采样', 'Sampling')}
        help={t('默认值适合小模型，一般不用改。', 'The defaults suit a small model, and seldom need changing.')}
      >
        {(['temperature', 'topP', 'topK', 'minP', 'repetitionPenalty'] as const).map((name) => (
          <Setting key={name} name={name} />
        ))}
        {temperature !== GENERATION_LIMITS.temperature.initial && (
          <p className="muted small">
            {t(
              '回答按你设的温度生成。理解消息、整理摘要和本地模型调用工具时，温度不超过 0.2，否则容易出错；小说模式有自己的温度和长度，用 /novel 调整。',
              'Answers use your temperature. Reading a message, summing up a chat and a local model’s tool calls use 0.2 at most, or they go wrong. Each novel mode has its own temperature and length, set with /novel.',
            )}
          </p>
        )}
      </Section>
      <div>
        <Button icon={RotateCcw} onClick={() => attempt(updateSettings({ generation: initial }))}>
          {t('全部恢复默认', 'Reset all')}
        </Button>
      </div>
    </>
  );
}
