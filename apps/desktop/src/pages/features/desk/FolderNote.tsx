import { FOLDER_NOTE } from '@kohana/core/protocol';
import { Pencil, Play, ScrollText } from 'lucide-react';
import { Button, IconButton, ProblemNotice, run, t, useAction, useQuery } from '../../kit/index.ts';
import { sendMessage } from '../../state/chat.ts';
import { useDesk } from '../../state/desk.ts';
import { useScope, within } from './scope.ts';

/** The folder's standing instructions (笺), or the offer to write some. */
export function FolderNote({ folder, realFolder, exists }: { folder: string; realFolder: string; exists: boolean }) {
  const scope = useScope();
  const path = within(folder, FOLDER_NOTE);
  const { data } = useQuery('desk.open', exists ? { ...scope, path } : null, ['desk.changed']);
  const instructions = data?.preview.kind === 'text' ? data.preview.text.trim() : '';
  const edit = () => useDesk.setState({ file: within(realFolder, FOLDER_NOTE), edit: true });
  const carryOut = useAction(async () => {
    // Read again: the card may lag behind a drive that cannot be watched.
    const { preview } = await run('desk.open', { ...scope, path });
    const lead = folder
      ? t(`请在「${folder}」文件夹里照下面的要求做：`, `In the folder "${folder}", do the following:`)
      : t('请照下面的要求做：', 'Do the following:');
    if (preview.kind === 'text') await sendMessage(`${lead}\n${preview.text.trim()}`);
  });

  if (exists && !data) return null;
  if (!instructions)
    return (
      <Button className="desk-note-offer" variant="quiet" small icon={ScrollText} onClick={edit}>
        {t('写一张笺：这个文件夹的常用要求', 'Write standing instructions for this folder')}
      </Button>
    );
  return (
    <section className="desk-note" aria-label={t('笺', 'Folder note')}>
      <div className="cluster">
        <h3 className="grow">{t('笺', 'Folder note')}</h3>
        <IconButton icon={Pencil} label={t('编辑笺', 'Edit the folder note')} onClick={edit} />
        <Button small icon={Play} busy={carryOut.busy} onClick={carryOut.start}>
          {t('执行', 'Run')}
        </Button>
      </div>
      <p>{instructions.slice(0, 600)}</p>
      <ProblemNotice problem={carryOut.problem} />
    </section>
  );
}
