import type { FileSource } from '@kohana/core/protocol';
import { FileArchive } from 'lucide-react';
import { FileChooser, PathChooser, shell, t } from '../../kit/index.ts';

/** Buttons for a zip and for a folder. The app reads a zip where it lies; a browser has to upload it. */
export function SourceChoosers({ accept, onChosen }: { accept: string; onChosen(source: FileSource): unknown }) {
  const zip = { small: true, icon: FileArchive, children: t('选择 zip…', 'Choose a zip…') };
  return (
    <div className="cluster">
      {shell ? (
        <PathChooser {...zip} kind="file" onChosen={(path) => onChosen({ path })} />
      ) : (
        <FileChooser {...zip} accept={accept} onChosen={(attachment) => onChosen({ attachment })} />
      )}
      <PathChooser small kind="folder" onChosen={(path) => onChosen({ path })}>
        {t('选择文件夹…', 'Choose a folder…')}
      </PathChooser>
    </div>
  );
}
