// The desk feature: the commands with which the user browses, previews and edits the workspace.

import { readFile } from 'node:fs/promises';
import { type Access, BLANK_META, type Feature, type Host, type ReadDocument, type Safety } from '@kohana/core';
import { place, rename, saveText } from './changes.ts';
import { setCover } from './cover.ts';
import { Finder } from './finder.ts';
import { addFolderNotes } from './folder-notes.ts';
import { browseFolders, listFolder } from './listing.ts';
import { describeFile, previewOf } from './preview.ts';
import { Watchers } from './watchers.ts';

interface Scope {
  chatId?: string;
  workspace?: string;
}

/** The workspace as the user handles it. These are the user's own acts, so PathGuard applies and approval does not. */
export function createDesk(
  host: Host,
  { safety, readDocument }: { safety: Safety; readDocument: ReadDocument },
): Feature {
  const finder = new Finder();
  const watchers = new Watchers((watcherId, folder) => {
    finder.forget();
    host.emit({ type: 'desk.changed', watcherId, folder });
  });

  function guardFor({ chatId, workspace }: Scope) {
    if (chatId) return safety.guardFor(host.chats.get(chatId));
    const meta = { ...BLANK_META, workspace: workspace || host.defaultWorkspace() };
    return safety.guardFor({ personaId: host.settings.current.personaId, meta });
  }

  /** A path from a list is spelled exactly, and a near name would be another file. */
  async function locate(input: Scope & { path: string }, access: Access) {
    const guard = await guardFor(input);
    return { guard, path: await guard.resolve(input.path || '.', access, { exact: true }) };
  }

  const changing = <Result>(change: Promise<Result>) => change.finally(() => finder.forget());

  return {
    commands: {
      async 'desk.list'(input) {
        const { guard, path } = await locate(input, 'read');
        return listFolder(path, input.limit, guard);
      },
      async 'desk.watch'({ watcherId, folders, ...scope }) {
        const found = folders.map(async (name) => {
          const guard = await guardFor(scope);
          // A workspace that is gone is watched too, for its return.
          return { name, path: name ? await guard.resolve(name, 'read', { exact: true }) : guard.workspace };
        });
        watchers.set(watcherId, await Promise.all(found));
        return {};
      },
      'desk.find': async (input) => ({ files: await finder.find(input.query, input.limit, await guardFor(input)) }),
      async 'desk.link'(input) {
        const { guard, path } = await locate(input, 'read');
        return describeFile(path, guard, host);
      },
      async 'desk.open'(input) {
        const { guard, path } = await locate(input, 'read');
        const file = await describeFile(path, guard, host);
        return { ...file, preview: await previewOf(file, { guard, host, readDocument }) };
      },
      'desk.save': async (input) =>
        changing(saveText(host, (await locate(input, 'write')).path, input.text, input.version)),
      'desk.create': async (input) =>
        changing(place(host, await guardFor(input), input.folder, input.name, input.text)),
      async 'desk.add'({ attachment, folder, ...scope }) {
        const bytes = await readFile(host.attachments.pathOf(attachment));
        return changing(place(host, await guardFor(scope), folder, attachment.name, bytes));
      },
      'desk.rename': async (input) => changing(rename(await guardFor(input), input.path, input.name)),
      async 'desk.setCover'(input) {
        const { guard, path } = await locate(input, 'write');
        await changing(setCover(path, input.cover, guard, host));
        return {};
      },
      'desk.folders': ({ path }) => browseFolders(path),
    },
    prepare: async (turn) => addFolderNotes(turn, await safety.guardFor(turn.chat)),
    close: () => watchers.close(),
  };
}
