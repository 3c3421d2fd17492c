import { type DragEvent, useLayoutEffect, useState } from 'react';
import { readDropped } from '../../kit/dropped.ts';
import { attempt, baseName, t } from '../../kit/index.ts';
import { useChat } from '../../state/chat.ts';
import { useDesk } from '../../state/desk.ts';
import { addFiles } from './add-files.ts';
import { FileView } from './FileView.tsx';
import { FolderView } from './FolderView.tsx';
import { useScope } from './scope.ts';
import './desk.css';

export default function Desk() {
  const scope = useScope();
  const { workspace, folder, file } = useDesk();
  const [dropping, setDropping] = useState(false);
  // Until a chat has loaded, its workspace is not known.
  const isLoading = useChat(({ chatId, view, problem }) => chatId !== null && !view && !problem);

  useLayoutEffect(() => {
    if (isLoading || workspace === scope.workspace) return;
    // A file that was asked for before the desk was first drawn stays open.
    useDesk.setState({ workspace: scope.workspace, folder: '', ...(workspace && { file: undefined }) });
  }, [isLoading, workspace, scope.workspace]);

  function onDrag(event: DragEvent) {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    setDropping(event.type === 'dragover');
    if (event.type === 'drop')
      void attempt(readDropped(event.dataTransfer).then((items) => addFiles(items, folder, scope)));
  }

  const place = baseName(folder || scope.workspace);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: "Add files" does the same from the keyboard
    <div className={file ? 'desk desk-wide' : 'desk'} onDragOver={onDrag} onDragLeave={onDrag} onDrop={onDrag}>
      {workspace === scope.workspace &&
        (file ? <FileView key={file} path={file} /> : <FolderView key={`${workspace}/${folder}`} folder={folder} />)}
      {dropping && <div className="desk-drop">{t(`复制到「${place}」`, `Copy into ${place}`)}</div>}
    </div>
  );
}
