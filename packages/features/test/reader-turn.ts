import { treeOf } from '../../../apps/server/src/eval/tree.ts';
import { startReader } from '../../../test/support/scripted-reader.ts';

/** Sends a message to a scripted reader, and gives the turn and the files that it leaves. */
export async function after(message, files, says) {
  const k = await startReader({ files, says });
  const turn = await k.send(message);
  const tree = await treeOf(k.workspace);
  return { k, turn, tree, names: Object.keys(tree).sort() };
}
