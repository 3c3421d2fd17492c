import type { Activity } from '@kohana/core/protocol';
import { pick, t } from './index.ts';

export function activityWords({ phase, tool, label, done, total }: Activity): string {
  const writesFile = tool === 'write' || tool === 'edit';
  const words = {
    preparing: t('正在准备', 'Getting ready'),
    loading: t('正在加载模型', 'Loading the model'),
    reading: t('正在阅读', 'Reading the prompt'),
    writing: t('正在写', 'Writing'),
    calling: writesFile ? t('正在起草文件', 'Drafting the file') : t('正在准备下一步', 'Preparing the next step'),
    running: t('正在执行', 'Running'),
    compacting: t('正在整理较早的对话', 'Summing up earlier messages'),
    working: t('正在处理', 'Working'),
  };
  const what = label ? pick(label) : words[phase];
  if (!total || done === undefined) return what;
  if (phase === 'working' || phase === 'compacting') return `${what} ${done}/${total}`;
  return `${what} ${Math.floor((100 * done) / total)}%`;
}
