// The slash commands that belong to safety: /undo, /redo and /kill.

import { errorCodeOf, problemOf } from '../base/errors.ts';
import type { SlashCommand } from '../contracts/feature.ts';
import type { Sandbox } from '../contracts/sandbox.ts';
import type { ActiveTurn } from '../contracts/turn.ts';
import type { UndoResult } from '../protocol/index.ts';
import type { UndoOptions } from './checkpoints/undo.ts';
import { describeUndo } from './undo-text.ts';

type UndoLatest = (chatId: string, options: UndoOptions) => Promise<UndoResult>;

export function safetySlashCommands(undoLatest: UndoLatest, sandbox: Sandbox): SlashCommand[] {
  const restore = (redo: boolean) => async (turn: ActiveTurn, argument: string) => {
    const force = /^(--)?(force|强制)$/i.test(argument.trim());
    const keep = /^(--)?(keep|保留)$/i.test(argument.trim());
    const [own, reverse] = redo ? ['/redo', '/undo'] : ['/undo', '/redo'];
    const text = await undoLatest(turn.chat.id, { redo, force, keep }).then(
      (result) => describeUndo(result, redo, { force: `${own} force`, keep: `${own} keep`, reverse }),
      (error) => {
        if (['NOTHING_TO_UNDO', 'PAST_THE_LIMIT'].includes(errorCodeOf(error) ?? '')) return problemOf(error).message;
        throw error;
      },
    );
    turn.reply(text[turn.language], 'code');
    return undefined;
  };
  return [
    {
      names: ['undo', '撤销'],
      usage: { zh: '/undo [keep | force]', en: '/undo [keep | force]' },
      about: { zh: '撤销最近一轮对文件的改动', en: 'Undo what the latest turn changed in your files' },
      run: restore(false),
    },
    {
      names: ['redo', '重做'],
      usage: { zh: '/redo [keep | force]', en: '/redo [keep | force]' },
      about: { zh: '重做刚撤销的改动', en: 'Redo what was last undone' },
      run: restore(true),
    },
    {
      names: ['kill'],
      usage: { zh: '/kill', en: '/kill' },
      about: { zh: '结束这个对话里还在运行的命令', en: 'End the commands that are still running in this chat' },
      async run(turn) {
        const isHere = ({ chatId }: { chatId: string }) => chatId === turn.chat.id;
        const count = sandbox.running(isHere).length;
        await sandbox.kill(isHere);
        const text = count
          ? { zh: `已结束 ${count} 条命令。`, en: `Ended ${count} ${count === 1 ? 'command' : 'commands'}.` }
          : { zh: '没有正在运行的命令。', en: 'No command is running.' };
        turn.reply(text[turn.language], 'code');
        return undefined;
      },
    },
  ];
}
