import type { FileSource } from '@kohana/core/protocol';
import { useState } from 'react';
import { Button, Row, Section, t, useQuery } from '../../kit/index.ts';
import { SourceChoosers } from '../persona/SourceChoosers.tsx';
import { ImportDialog } from './ImportDialog.tsx';

export default function ImportPage() {
  const path = useQuery('import.find', {}).data?.path;
  const [source, setSource] = useState<FileSource>();
  return (
    <Section
      title={t('从 OpenHanako 搬过来', 'Move in from OpenHanako')}
      help={t(
        '角色、头像、置顶、记忆、技能、对话和模型服务都会带过来。先预览，再导入；重复导入不会产生重复内容。',
        'Personas, avatars, pins, memories, skills, chats and providers come along. You see a preview first, and importing again adds nothing twice.',
      )}
    >
      {path && (
        <Row label={t('在这台电脑上找到了', 'Found on this computer')} help={path}>
          <Button small variant="primary" onClick={() => setSource({ path })}>
            {t('预览…', 'Preview…')}
          </Button>
        </Row>
      )}
      <Row
        label={t('数据文件夹或角色卡', 'A data folder or a character card')}
        help={t(
          '数据文件夹通常是 ~/.hanako，也可以选它的 zip。',
          'The data folder is usually ~/.hanako; a zip of it works too.',
        )}
      >
        <SourceChoosers accept=".zip" onChosen={setSource} />
      </Row>
      {source && <ImportDialog source={source} onClose={() => setSource(undefined)} />}
    </Section>
  );
}
