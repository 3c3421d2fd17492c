// The menu under a reply that saves it as a Word file or a PDF, and opens that on the desk.

import { FileDown } from 'lucide-react';
import { attempt, IconButton, Menu, run, t } from '../kit/index.ts';
import { openFile } from './open-file.ts';

export function SaveReply({ chatId, turnId }: { chatId: string; turnId: string }) {
  const save = async (format: 'docx' | 'pdf') =>
    openFile((await run('office.saveReply', { chatId, turnId, format })).path);
  return (
    <Menu
      align="start"
      trigger={<IconButton icon={FileDown} label={t('存为文件', 'Save as a file')} />}
      items={[
        { label: t('存为 Word', 'Save as Word'), onSelect: () => attempt(save('docx')) },
        { label: t('存为 PDF', 'Save as PDF'), onSelect: () => attempt(save('pdf')) },
      ]}
    />
  );
}
