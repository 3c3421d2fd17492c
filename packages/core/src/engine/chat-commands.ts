// The commands that list, create, open, move, export and delete chats.

import { realpathSync } from 'node:fs';
import type { TurnQueue } from '../agent/turn-queue.ts';
import { KohanaError } from '../base/errors.ts';
import { isFolder } from '../base/files/folders.ts';
import type { Feature } from '../contracts/feature.ts';
import type { EngineParts } from '../contracts/parts.ts';
import { safeFileName } from '../home/attachments.ts';
import { exportChat } from '../home/chats/export.ts';
import { requirePersona } from '../home/personas.ts';
import { purge } from '../home/purge.ts';
import { type ChatView, reduceLive, verbatim } from '../protocol/index.ts';

const TURNS_FIRST_SHOWN = 30;

function checkedWorkspace(folder: string): string {
  if (isFolder(folder)) return realpathSync(folder);
  throw new KohanaError('NO_WORKSPACE', {
    zh: `找不到工作区文件夹 ${folder}。请另选一个文件夹。`,
    en: `The workspace folder ${folder} is not there. Choose another folder.`,
  });
}

/** Listing, opening and keeping chats. */
export function chatFeature({ host, safety }: EngineParts, queue: TurnQueue): Feature {
  const { chats } = host;

  // What a client that comes back in mid-turn needs, and the log does not hold.
  const unlogged = new Map<string, Pick<ChatView, 'live' | 'context'>>();
  host.subscribe((event) => {
    if (!('chatId' in event) || !event.chatId) return;
    const { live, context } = unlogged.get(event.chatId) ?? {};
    const next = reduceLive(live, event);
    if (next !== live) chats.unfinished.follow(event.chatId, next);
    unlogged.set(event.chatId, {
      live: next,
      context: event.type === 'turn.context' ? event.context : context,
    });
  });

  function checkedPersona(personaId: string): string {
    requirePersona(host, personaId);
    return personaId;
  }

  return {
    commands: {
      'chat.list': () => {
        const listed = chats.list();
        const running = listed
          .filter(({ id }) => queue.isBusy(id))
          .map(({ id }) => ({ chatId: id, needsApproval: safety.pendingApprovals(id).length > 0 }));
        return { chats: listed, running };
      },
      'chat.trash': () => ({ chats: chats.listTrash() }),
      'chat.restore': ({ chatId }) => chats.restore(chatId).summary,
      'chat.purge': async ({ chatIds }) => {
        await purge(host, chats.trashedFiles(chatIds));
        return {};
      },

      'chat.create': ({ personaId, ...given }) => {
        const settings = host.settings.current;
        // A default workspace that has vanished must not stop the user from talking; a tool call will say what is wrong.
        const workspace = given.workspace ? checkedWorkspace(given.workspace) : host.defaultWorkspace();
        const meta = { approvalMode: settings.safety.approvalMode, ...JSON.parse(JSON.stringify(given)), workspace };
        return chats.create({ personaId: personaId ? checkedPersona(personaId) : settings.personaId, meta }).summary;
      },

      'chat.open': ({ chatId }) => {
        const chat = chats.get(chatId);
        const turns = chat.turns.slice(-TURNS_FIRST_SHOWN);
        const { live, context } = unlogged.get(chatId) ?? {};
        const approvals = safety.pendingApprovals(chatId);
        return { chat: chat.summary, turns, olderTurns: chat.turns.length - turns.length, live, context, approvals };
      },

      'chat.older': ({ chatId, beforeTurnId, limit }) => {
        const chat = chats.get(chatId);
        const end = chat.turns.indexOf(chat.turn(beforeTurnId));
        const olderTurns = Math.max(0, end - limit);
        return { turns: chat.turns.slice(olderTurns, end), olderTurns };
      },

      'chat.update': ({ chatId, patch }) => {
        const chat = chats.get(chatId);
        chat.update(patch.workspace === undefined ? patch : { ...patch, workspace: checkedWorkspace(patch.workspace) });
        return chat.summary;
      },

      'chat.move': ({ chatId, personaId }) => chats.move(chatId, checkedPersona(personaId)).summary,

      'chat.delete': async ({ chatId }) => {
        while (queue.isBusy(chatId)) await queue.stop(chatId);
        chats.delete(chatId);
        unlogged.delete(chatId);
        return {};
      },

      'chat.export': ({ chatId }) => {
        const { title, markdown } = exportChat(chats.get(chatId), host.language);
        return { fileName: safeFileName(`${title.replace(/[\\/]/g, '_')}.md`), markdown };
      },

      'unsent.list': () => ({ texts: host.unsent.list() }),
      'unsent.keep': (change) => {
        host.unsent.keep(change.key, change.text);
        host.emit({ type: 'unsent.changed', ...change });
        return {};
      },

      'attachment.add': ({ path }) => host.attachments.addFile(path),
      'attachment.link': (attachment) => ({ url: host.links.offer(host.attachments.pathOf(attachment)) }),
    },

    status: () => {
      const count = chats.list().length;
      const [problem] = chats.problems;
      const name = { zh: '对话', en: 'Chats' };
      return [
        { id: 'chats', name, state: problem ? 'warning' : 'ok', detail: problem?.message ?? verbatim(String(count)) },
      ];
    },
  };
}
