import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { answerOf, homeAt } from '@kohana/core';
import { onTestFinished } from 'vitest';
import { assemble } from '../../apps/server/src/assemble.ts';
import { startServer } from '../../apps/server/src/http/server.ts';
import { projectRoot, tempFolder } from './folders.ts';
import { scriptedModel, startScriptedServer } from './scripted-server.ts';

export { answering, call, lastMessage } from './scripted-server.ts';

/**
 * The real engine on a temporary home and workspace, with a scripted server for its model. All is closed when the
 * test ends. Writes are approved by the `auto` mode unless `approvalMode` says otherwise. `settings` is merged last,
 * `endpoint` into the scripted endpoint, and `start` also runs bridges and reminders.
 */
export async function startKohana(options = {}) {
  const { replies = [], files = {}, approvalMode = 'auto', settings = {}, endpoint, start } = options;
  const { home = tempFolder(), workspace = tempFolder(files) } = options;
  const model = await startScriptedServer(replies, options.answer);
  const token = randomBytes(24).toString('hex');
  let server = null;
  let served = {};

  const k = {
    home,
    workspace,
    /** `requests` holds each body that the model was sent; push to `replies` for more. */
    model,
    events: [],
    engine: null,
    host: null,
    /** The chat that `send` uses, made on first use. */
    chatId: undefined,
    handle: (name, input = {}) => k.engine.handle(name, input),
    subscribe: (listener) => k.engine.subscribe(listener),
    read: (name) => readFileSync(join(workspace, name), 'utf8'),

    async newChat(meta = {}) {
      k.chatId = (await k.handle('chat.create', meta)).id;
      return k.chatId;
    },

    /** The next event of a type. Call it before doing what causes the event. */
    nextEvent: (type, matches = (_event) => true) =>
      new Promise((resolve) => {
        const stop = k.subscribe((event) => {
          if (event.type !== type || !matches(event)) return;
          stop();
          resolve(event);
        });
      }),

    /** The turn, once it has ended, with its `answer`, `results` and `cards`. */
    async ended(turnId, chatId = k.chatId) {
      const chat = k.host.chats.get(chatId);
      if (!chat.turn(turnId).outcome)
        await k.nextEvent('chat.entry', ({ entry }) => entry.type === 'end' && entry.turnId === turnId);
      const turn = chat.turn(turnId);
      const steps = (type) => turn.steps.filter((step) => step.type === type);
      return { ...turn, answer: answerOf(turn), results: steps('result'), cards: steps('card') };
    },

    /** Sends a message and gives its turn when that has ended. `more` goes into `chat.send`. */
    async send(text, more = {}) {
      const chatId = more.chatId ?? k.chatId ?? (await k.newChat());
      const { turnId } = await k.handle('chat.send', { chatId, text, ...more });
      return k.ended(turnId, chatId);
    },

    /** Serves the API and the pages. After `stopServing` or `restart`, it comes back at the same address. */
    async serve(serving = {}) {
      served = { ...served, ...serving };
      server ??= await startServer(k.engine, { token, ...served });
      served.ports = [server.port];
      return server;
    },

    async stopServing() {
      await server?.close();
      server = null;
    },

    /** A new engine on the same home. */
    async restart() {
      const wasServing = Boolean(server);
      await k.stopServing();
      await k.engine.close();
      boot();
      if (start) await k.engine.start();
      if (wasServing) await k.serve();
    },
  };

  function boot() {
    k.engine = assemble(homeAt(home), projectRoot);
    k.host = k.engine.host;
    k.subscribe((event) => k.events.push(event));
  }

  boot();
  onTestFinished(async () => {
    await k.stopServing();
    await k.engine.close();
    await model.close();
  });
  k.host.settings.update({
    language: 'en',
    firstRunDone: true,
    workspace,
    safety: { approvalMode },
    model: scriptedModel(model, endpoint),
  });
  k.host.settings.update(settings);
  if (start) await k.engine.start();
  return k;
}
