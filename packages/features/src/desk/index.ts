// The desk feature: the commands with which the user browses, previews and edits the workspace.

import { resolve } from 'node:path';
import { type Access, BLANK_META, type Feature, type Host, type ReadDocument, type Safety } from '@kohana/core';
import { Arranger } from './arranging.ts';
import { place, saveText } from './changes.ts';
import { setCover } from './cover.ts';
import { Finder } from './finder.ts';
import { addFolderNotes } from './folder-notes.ts';
import { launch } from './launch.ts';
import { browseFolders, listFolder } from './listing.ts';
import { validContent } from './new-file.ts';
import { describeFile, previewOf } from './preview.ts';
import { FileTrash } from './trash.ts';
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

  function changed(paths: string[]): Promise<void> {
    finder.forget();
    return safety.noteUserChange(paths);
  }
  const trash = new FileTrash(host);
  const arranger = new Arranger(trash, changed);

  async function add(input: Scope & { folder: string }, name: string, content?: string | Uint8Array) {
    const guard = await guardFor(input);
    const valid = typeof content === 'string' ? await validContent(name.trim(), content) : content;
    const placed = await place(host, guard, input.folder, name, valid);
    await changed([resolve(guard.workspace, placed.path)]);
    return placed;
  }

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
      async 'desk.save'(input) {
        const { path } = await locate(input, 'write');
        const result = await saveText(host, path, input.text, input.version);
        if (result.saved) await changed([path]);
        return result;
      },
      'desk.create': (input) => add(input, input.name, input.text),
      'desk.add': async ({ attachment, ...input }) =>
        add(input, attachment.name, await host.attachments.take(attachment)),
      'desk.rename': async (input) => arranger.rename(await guardFor(input), input.path, input.name),
      'desk.move': async (input) => arranger.move(await guardFor(input), input.paths, input.folder),
      'desk.copy': async (input) => arranger.copy(await guardFor(input), input.paths, input.folder),
      'desk.delete': async (input) => arranger.delete(await guardFor(input), input.paths),
      'desk.undo': ({ undoId }) => arranger.undo(undoId),
      async 'desk.trash'(input) {
        const guard = await guardFor(input);
        const items = trash.list().filter(({ path }) => guard.allows(path, 'write'));
        return { items: items.map((item) => ({ ...item, path: guard.display(item.path) })) };
      },
      'desk.restore': async (input) => arranger.restore(await guardFor(input), input.ids),
      'desk.purge'({ ids }) {
        for (const { id } of ids.map((one) => trash.find(one))) trash.purge(id);
        return {};
      },
      async 'desk.launch'(input) {
        await launch((await locate(input, 'read')).path);
        return {};
      },
      async 'desk.setCover'(input) {
        const { guard, path } = await locate(input, 'write');
        await setCover(path, input.cover, guard, host);
        await changed([path]);
        return {};
      },
      'desk.folders': ({ path }) => browseFolders(path),
    },
    prepare: async (turn) => addFolderNotes(turn, await safety.guardFor(turn.chat)),
    close: () => watchers.close(),
  };
}
