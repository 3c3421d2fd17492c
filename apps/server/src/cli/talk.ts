// `kohana run`, which sends one message, and `kohana chat`, which keeps asking for the next.

import { type Connection, connectTerminal } from './connect.ts';
import { Conversation } from './conversation.ts';
import { overrideOf, type TurnFlags } from './flags.ts';
import { printStatus } from './status.ts';
import { terminal } from './terminal.ts';

const INTERRUPTED = 130;

/** Ctrl-C stops the running turn; with none running, or a second time, it quits. */
async function converse(
  flags: TurnFlags,
  staysUp: boolean,
  work: (conversation: Conversation, connection: Connection) => Promise<void>,
) {
  // Bad flags are refused before an engine starts.
  overrideOf(flags);
  const connection = await connectTerminal({ staysUp });
  let conversation: Conversation | undefined;
  let isStopping = false;
  const quit = async () => {
    terminal.close();
    await conversation?.close();
    await connection.close();
    process.exit(INTERRUPTED);
  };
  const interrupt = async () => {
    if (!conversation?.isRunning || isStopping) return quit();
    isStopping = true;
    await conversation.stop();
    isStopping = false;
  };
  process.on('SIGINT', interrupt);
  process.on('SIGTERM', () => Promise.resolve(conversation?.stop()).finally(quit));
  try {
    conversation = await Conversation.open(connection, flags);
    await work(conversation, connection);
  } finally {
    await conversation?.close();
    await connection.close({ waitForOthers: true });
  }
}

export function runOnce(prompt: string, flags: TurnFlags): Promise<void> {
  return converse(flags, false, async (conversation) => {
    const { outcome } = await conversation.say(prompt);
    if (outcome !== 'completed' || conversation.isUnfinished)
      process.exitCode = outcome === 'stopped' ? INTERRUPTED : 1;
  });
}

export function chat(flags: TurnFlags): Promise<void> {
  return converse(flags, true, async (conversation, { engine }) => {
    if (terminal.isInteractive) {
      terminal.tell({
        zh: '可以开始了。也可以输入 status、todo 甲,乙、记住 …、/help；quit 退出。',
        en: 'Ready. You can also type status, todo a,b,c, remember …, /help, or quit.',
      });
      // A model that is missing or fails to load is reported by the first turn.
      if (!overrideOf(flags)) engine.handle('chat.warm', { chatId: conversation.chat.id }).catch(() => {});
    }
    const unsubscribe = engine.subscribe((event) => {
      if (event.type !== 'reminder.due') return;
      // A running turn prints the cards of its own chat.
      if (!conversation.isRunning || event.chatId !== conversation.chat.id) terminal.tell(event.text);
    });
    for (let line = await terminal.readLine('› '); line !== undefined; line = await terminal.readLine('› ')) {
      const text = line.trim();
      if (/^\/?(quit|exit|退出)$/i.test(text)) break;
      if (/^\/?(status|状态)$/i.test(text)) await printStatus(engine);
      else if (text) await conversation.say(/^todo\s/i.test(text) ? `/${text}` : text);
    }
    unsubscribe();
  });
}
