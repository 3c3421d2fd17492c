import { treeOf } from '../../../apps/server/src/eval/tree.ts';
import { startReader } from '../../../test/support/scripted-reader.ts';

/** Sends the messages in turn to a scripted reader, and gives the last turn and the files that it leaves. */
export async function after(messages, files, says) {
  const k = await startReader({ files, says });
  const turns = [];
  for (const message of [messages].flat()) turns.push(await k.send(message));
  const tree = await treeOf(k.workspace);
  return { k, turn: turns.at(-1), tree, names: Object.keys(tree).sort() };
}
