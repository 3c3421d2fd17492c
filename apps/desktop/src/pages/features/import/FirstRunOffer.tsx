import { useState } from 'react';
import { Button, Notice, t, useQuery } from '../../kit/index.ts';
import { ImportDialog } from './ImportDialog.tsx';

/** Shown only to someone who has OpenHanako's data. */
export default function FirstRunOffer() {
  const path = useQuery('import.find', {}).data?.path;
  const [isOpen, setOpen] = useState(false);
  if (!path) return null;
  const preview = (
    <Button small onClick={() => setOpen(true)}>
      {t('预览导入…', 'Preview the import…')}
    </Button>
  );
  return (
    <>
      <Notice actions={preview}>
        {t(
          '这台电脑上有 OpenHanako 的数据。可以把角色、记忆和对话带过来。',
          "OpenHanako's data is on this computer. You can bring your personas, memories and chats along.",
        )}
      </Notice>
      {isOpen && <ImportDialog source={{ path }} onClose={() => setOpen(false)} />}
    </>
  );
}
