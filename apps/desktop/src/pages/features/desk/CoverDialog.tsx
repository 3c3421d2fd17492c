import { type CommandInput, type Cover, GALLERY_COVERS } from '@kohana/core/protocol';
import { ImagePlus } from 'lucide-react';
import { Button, Dialog, FileChooser, ProblemNotice, run, t, useAction } from '../../kit/index.ts';
import { useScope } from './scope.ts';

const PICTURES = import.meta.glob<string>('./covers/*.svg', { eager: true, query: '?url', import: 'default' });

const TITLES: Record<(typeof GALLERY_COVERS)[number], [string, string]> = {
  hills: ['远山', 'Hills'],
  plum: ['梅花', 'Plum blossom'],
  waves: ['海波', 'Waves'],
  moon: ['月夜', 'Moon'],
  bamboo: ['竹影', 'Bamboo'],
  ginkgo: ['银杏', 'Ginkgo'],
};

export const coverAddress = (cover: Cover) => ('url' in cover ? cover.url : PICTURES[`./covers/${cover.gallery}.svg`]);

export function CoverDialog({ path, current, onClose }: { path: string; current?: Cover; onClose(): void }) {
  const scope = useScope();
  const choose = useAction(async (cover: CommandInput<'desk.setCover'>['cover']) => {
    await run('desk.setCover', { ...scope, path, cover });
    onClose();
  });
  return (
    <Dialog
      wide
      title={t('封面', 'Cover')}
      onClose={onClose}
      actions={
        <>
          {current && <Button onClick={() => choose.start(null)}>{t('去掉封面', 'Remove the cover')}</Button>}
          <FileChooser icon={ImagePlus} accept=".png,.jpg,.jpeg,.webp,.gif,.avif" onChosen={choose.start}>
            {t('用我的图片…', 'Use my own picture…')}
          </FileChooser>
        </>
      }
    >
      <div className="desk-gallery">
        {GALLERY_COVERS.map((gallery) => (
          <button
            key={gallery}
            type="button"
            aria-pressed={current !== undefined && 'gallery' in current && current.gallery === gallery}
            onClick={() => choose.start(gallery)}
          >
            <img src={coverAddress({ gallery })} alt="" />
            {t(...TITLES[gallery])}
          </button>
        ))}
      </div>
      <ProblemNotice problem={choose.problem} />
    </Dialog>
  );
}
