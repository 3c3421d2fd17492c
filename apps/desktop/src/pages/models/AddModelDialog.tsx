// The dialog that adds a model by its hub name or path.

import { useState } from 'react';
import { attempt, Field, FormDialog, PathChooser, run, shell, TextInput, t } from '../kit/index.ts';
import { updateSettings } from '../state/settings.ts';
import { install } from './ModelSetup.tsx';

export function AddModelDialog({ onClose }: { onClose(): void }) {
  const [source, setSource] = useState('');
  async function add() {
    const { id, state } = await run('model.add', { source });
    if (state === 'missing') void attempt(install(id, true));
    else await updateSettings({ model: { active: id } });
  }
  return (
    <FormDialog
      title={t('添加本地模型', 'Add a local model')}
      action={t('添加并使用', 'Add and use')}
      isComplete={source.trim() !== ''}
      onSubmit={add}
      onClose={onClose}
    >
      <Field
        label={t('文件、文件夹或模型库名称', 'File, folder or hub name')}
        help={t(
          'GGUF 文件或模型文件夹的完整路径；也可以填「作者/名称」，小花会去下载。',
          'The full path of a GGUF file or a checkpoint folder, or owner/name for Kohana to download.',
        )}
      >
        <TextInput spellCheck={false} value={source} onChange={(event) => setSource(event.target.value)} />
      </Field>
      {shell && (
        <div className="cluster">
          <PathChooser kind="file" onChosen={setSource}>
            {t('选择文件…', 'Choose a file…')}
          </PathChooser>
          <PathChooser kind="folder" onChosen={setSource}>
            {t('选择文件夹…', 'Choose a folder…')}
          </PathChooser>
        </div>
      )}
    </FormDialog>
  );
}
