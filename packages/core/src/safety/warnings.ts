// The warnings that an approval can carry, in both languages.

import { CHECKPOINT_LIMITS, type Localized } from '../protocol/index.ts';

const { files, gigabytes } = CHECKPOINT_LIMITS;
const pastLimits = {
  zh: `超过了检查点的上限（${files / 10_000} 万个文件或 ${gigabytes} GB）`,
  en: `past what a checkpoint holds (${files.toLocaleString('en')} files or ${gigabytes} GB)`,
};

/** What an approval tells the user besides the preview. */
export const WARNINGS = {
  noSandbox: {
    zh: '这台电脑上没有可用的沙盒：这条命令能读写你的所有文件，也能联网；撤销只管得到工作区。',
    en: 'No sandbox works on this computer: this command can read and change all your files and use the network. Undo covers only the workspace.',
  },
  commandUncovered: {
    zh: `工作区${pastLimits.zh}，撤销不包括这条命令。`,
    en: `The workspace is ${pastLimits.en}, so undo will not cover this command.`,
  },
  changeUncovered: {
    zh: `这次改动${pastLimits.zh}，撤销不包括它。`,
    en: `This change is ${pastLimits.en}, so undo will not cover it.`,
  },
  wholeHome: {
    zh: '工作区包含你的整个个人目录，这条命令能改动其中几乎所有内容。建议换一个小一些的文件夹。',
    en: 'The workspace holds your whole home folder, and this command can change nearly all of it. A smaller folder is safer.',
  },
  network: {
    zh: '已允许命令联网：它可以把文件发送出去。',
    en: 'The network is on for commands, so this one could send files out.',
  },
  outsideWorkspace: { zh: '这会改动工作区之外的文件。', en: 'This changes a file outside the workspace.' },
  changedSincePreview: {
    zh: '上次预览之后情况有了变化，请再看一遍。',
    en: 'Something changed since the last preview. Please look again.',
  },
} satisfies Record<string, Localized>;
