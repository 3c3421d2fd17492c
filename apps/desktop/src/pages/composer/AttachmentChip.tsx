import type { Attachment } from '@kohana/core/protocol';
import { FileText, Image, X } from 'lucide-react';
import { useState } from 'react';
import { attempt, Dialog, formatBytes, IconButton, run, saveFile, t, useQuery } from '../kit/index.ts';

export function AttachmentChip({ attachment, onRemove }: { attachment: Attachment; onRemove?(): void }) {
  const { name, size, kind } = attachment;
  const link = useQuery('attachment.link', kind === 'image' ? attachment : null).data;
  const [enlarged, setEnlarged] = useState(false);
  const [undrawable, setUndrawable] = useState(false);
  const picture = undrawable ? undefined : link?.url;
  const Icon = kind === 'image' ? Image : FileText;
  const download = () => attempt(run('attachment.link', attachment).then((found) => saveFile(name, found)));
  return (
    <div className="attachment">
      <button type="button" title={name} onClick={() => (picture ? setEnlarged(true) : download())}>
        {picture ? <img src={picture} alt="" onError={() => setUndrawable(true)} /> : <Icon />}
        <span className="truncate">{name}</span>
        <span className="muted">{formatBytes(size)}</span>
      </button>
      {onRemove && <IconButton icon={X} label={t(`移除 ${name}`, `Remove ${name}`)} onClick={onRemove} />}
      {enlarged && (
        <Dialog wide title={name} onClose={() => setEnlarged(false)}>
          <img className="attachment-large" src={picture} alt={name} />
        </Dialog>
      )}
    </div>
  );
}
