// The engine's own slash commands, and the list of all of them.

import { newId } from '../base/ids.ts';
import { budgetOf, tokensOf } from '../context/budget.ts';
import { compact } from '../context/compaction.ts';
import { fixedPrompt } from '../context/fixed-prompt.ts';
import { historyOf, messagesOf } from '../context/history.ts';
import type { SlashCommand } from '../contracts/feature.ts';
import type { ModelMessage } from '../contracts/model.ts';
import type { EngineParts } from '../contracts/parts.ts';
import type { ActiveTurn } from '../contracts/turn.ts';
import { type Language, type Localized, verbatim } from '../protocol/index.ts';
import { RunningTurn } from './running-turn.ts';
import { runToolCall } from './tool-call.ts';

function spell(message: ModelMessage): string {
  if (message.role !== 'assistant') return `[${message.role}]\n${message.text}`;
  const calls = message.calls.map((call) => `${call.name}(${JSON.stringify(call.arguments)})`);
  return ['[assistant]', message.text, ...calls].filter(Boolean).join('\n');
}

async function showContext(parts: EngineParts, turn: ActiveTurn): Promise<undefined> {
  const model = await turn.model();
  const { window } = budgetOf(model, turn.plan);
  const fixed = fixedPrompt(parts, turn.chat.personaId, model);
  const { recap, pieces } = historyOf(turn.chat.turns);
  const messages = pieces.flatMap((piece) => piece.messages);
  const counted = (label: Localized, text: string) => ({ label, text, tokens: model.countTokens(text) });
  const toolList = fixed.tools.map((tool) => JSON.stringify(tool)).join('\n');
  const shown = [
    ...fixed.sections.map(({ label, text }) => counted(label, text)),
    { label: { zh: '工具', en: 'Tools' }, text: toolList, tokens: fixed.toolTokens },
    ...(recap ? [counted({ zh: '摘要', en: 'Summary' }, recap)] : []),
    {
      label: { zh: '对话', en: 'Conversation' },
      text: messages.map(spell).join('\n\n'),
      tokens: tokensOf(model, messages),
    },
  ];
  const used = shown.reduce((sum, { tokens }) => sum + tokens, 0);
  const table = (language: Language) =>
    [`${used} / ${window} tokens`, ...shown.map(({ label, tokens }) => `- ${label[language]}: ${tokens}`)].join('\n');
  turn.chat.showCard(turn.id, 'context', { zh: table('zh'), en: table('en') }, { window, parts: shown });
}

async function compactNow(turn: ActiveTurn): Promise<undefined> {
  const model = await turn.model();
  const budget = budgetOf(model, turn.plan);
  const size = () => tokensOf(model, messagesOf(historyOf(turn.chat.turns)));
  const before = size();
  const text = (await compact(turn, model, budget, budget.threshold, { always: true }))
    ? {
        zh: `已整理：模型看到的对话从 ${before} 个 token 变为 ${size()} 个。聊天记录本身没有删减。`,
        en: `Compacted: the model's copy went from ${before} to ${size()} tokens. The chat itself is whole.`,
      }
    : { zh: '对话还很短，不需要整理。', en: 'The chat is still short; there is nothing to compact.' };
  turn.reply(text[turn.language]);
}

/** Goes through `todo_write`, so that the list is the same one that the model sees and keeps. */
async function setTodos(turn: ActiveTurn, argument: string): Promise<undefined> {
  const items = argument.split(/[,，、;；\n]/).flatMap((item) => item.trim() || []);
  if (items.length === 0 || !(turn instanceof RunningTurn)) {
    turn.reply(turn.language === 'zh' ? '用法：/todo 甲,乙,丙' : 'Usage: /todo a,b,c');
    return;
  }
  const todos = items.map((content) => ({ content, status: 'pending' }));
  const call = { id: `call_${newId()}`, name: 'todo_write', arguments: { todos } };
  turn.chat.append({ type: 'briefing', turnId: turn.id, text: `Set my to-do list: ${items.join(', ')}`, notes: [] });
  turn.chat.append({ type: 'assistant', turnId: turn.id, id: newId(), source: 'code', text: '', calls: [call] });
  const { status, text } = await runToolCall(turn, { call });
  const done = { zh: `已列出 ${items.length} 项待办。`, en: `Listed ${items.length} to do.` };
  turn.reply(status === 'ok' ? done[turn.language] : text);
}

/** The engine's own slash commands, then the features'. */
export function allSlashCommands(parts: EngineParts): SlashCommand[] {
  const commands: SlashCommand[] = [
    ...parts.features.flatMap((feature) => feature.slashCommands ?? []),
    {
      names: ['todo', '待办'],
      usage: { zh: '/todo 甲,乙,丙', en: '/todo a,b,c' },
      about: { zh: '列出待办事项', en: 'Set the to-do list' },
      run: setTodos,
    },
    {
      names: ['context', '上下文'],
      usage: verbatim('/context'),
      about: { zh: '看看模型会读到什么', en: 'See what the model will read' },
      run: (turn) => showContext(parts, turn),
    },
    {
      names: ['compact', '压缩'],
      usage: verbatim('/compact'),
      about: { zh: '把较早的对话整理成摘要', en: 'Turn the earlier conversation into a summary' },
      run: compactNow,
    },
    {
      names: ['help', '帮助'],
      usage: verbatim('/help'),
      about: { zh: '列出所有命令', en: 'List the commands' },
      run: (turn) => {
        turn.reply(
          commands.map(({ usage, about }) => `- \`${usage[turn.language]}\` ${about[turn.language]}`).join('\n'),
        );
        return undefined;
      },
    },
  ];
  return commands;
}
