import { type FileSource, PERSONA_LIMITS, type PersonaDetail, type PersonaText } from '@kohana/core/protocol';
import { ImagePlus } from 'lucide-react';
import { type ChangeEvent, useState } from 'react';
import { z } from 'zod';
import {
  Button,
  confirm,
  Dialog,
  Field,
  FileChooser,
  Notice,
  ProblemNotice,
  run,
  TextArea,
  TextInput,
  t,
  toast,
  useAction,
} from '../../kit/index.ts';
import { keptWriting } from '../../state/kept.ts';
import { Portrait } from './Portrait.tsx';

const BLANK: PersonaText = { name: '', about: '', personality: '', short: '' };
const UNSAVED = { id: '', about: { zh: '', en: '' }, shipped: false, folder: null };

/** The changed fields, by the persona's id. A new persona's are under the empty name. */
const [useTyped, keepTyped] = keptWriting('persona-edit.1:', z.record(z.string(), z.string()));

/** With no `detail`, it makes a new persona. */
export function PersonaEditor({ detail, onClose }: { detail?: PersonaDetail; onClose(): void }) {
  const saved = detail?.text ?? BLANK;
  const id = detail?.persona.id ?? '';
  const typed: Partial<PersonaText> = useTyped((all) => all[id]) ?? {};
  const [avatar, setAvatar] = useState<{ source: FileSource | null; url: string | null }>();
  // A shipped short form would hide a rewritten personality from the local model, so it is cleared in plain sight.
  const isOutdated = detail?.shortIsShipped && (typed.personality ?? saved.personality) !== saved.personality;
  const text = { ...saved, ...(isOutdated && { short: '' }), ...typed };
  const picture = avatar ? avatar.url : (detail?.persona.avatar ?? null);

  const bind = (key: keyof PersonaText) => ({
    value: text[key],
    maxLength: PERSONA_LIMITS[key],
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      keepTyped(id, { ...typed, [key]: target.value }),
  });
  const finish = () => {
    keepTyped(id, undefined);
    onClose();
  };
  const save = useAction(async () => {
    const personaId =
      detail?.persona.id ?? (await run('persona.create', { ...text, avatar: avatar?.source ?? undefined })).id;
    const { smallPrompt } = await (detail
      ? run('persona.update', { personaId, ...text, avatar: avatar?.source })
      : run('persona.get', { personaId }));
    if (smallPrompt.cut) toast(cutWarning());
    finish();
  });
  const close = async () => {
    const isChanged = avatar || Object.entries(saved).some(([key, value]) => text[key as keyof PersonaText] !== value);
    const question = {
      title: t('放弃这些改动？', 'Discard your changes?'),
      action: t('放弃', 'Discard'),
      danger: true,
    };
    if (!isChanged || (await confirm(question))) finish();
  };

  return (
    <Dialog
      wide
      title={detail ? t(`编辑 ${saved.name}`, `Edit ${saved.name}`) : t('新角色', 'New persona')}
      onClose={close}
      onSubmit={() => text.name.trim() && save.start()}
      actions={
        <>
          <Button onClick={close}>{t('取消', 'Cancel')}</Button>
          <Button type="submit" variant="primary" busy={save.busy} disabled={!text.name.trim()}>
            {t('保存', 'Save')}
          </Button>
        </>
      }
    >
      <div className="persona-names">
        <Field label={t('名字', 'Name')}>
          <TextInput {...bind('name')} />
        </Field>
        <Field label={t('一句话介绍', 'In one line')}>
          <TextInput {...bind('about')} />
        </Field>
      </div>
      <div className="cluster">
        <Portrait persona={{ ...UNSAVED, name: text.name, avatar: picture }} />
        <FileChooser
          small
          icon={ImagePlus}
          accept=".png,.jpg,.jpeg,.webp,.gif,.svg"
          onChosen={async (attachment) =>
            setAvatar({ source: { attachment }, ...(await run('attachment.link', attachment)) })
          }
        >
          {t('选择头像…', 'Choose a picture…')}
        </FileChooser>
        {picture && (
          <Button small variant="quiet" onClick={() => setAvatar({ source: null, url: null })}>
            {t('去掉头像', 'Remove the picture')}
          </Button>
        )}
      </div>
      <Field
        label={t('性格', 'Personality')}
        help={t(
          '写给它看：它是谁，怎么说话，在意什么。',
          'Write to it: who it is, how it speaks, what it cares about.',
        )}
      >
        <TextArea
          rows={8}
          {...bind('personality')}
          placeholder={t('你是一位耐心的语文老师……', 'You are a patient English teacher…')}
        />
      </Field>
      <Field
        label={t('简短版', 'Short form')}
        help={t(
          '本地的小模型只读这一两句。留空则读“性格”的开头。',
          'A small local model reads only this sentence or two. If it is empty, it reads the start of the personality.',
        )}
      >
        <TextArea rows={2} {...bind('short')} />
      </Field>
      {detail?.smallPrompt.cut && <Notice tone="warning">{cutWarning()}</Notice>}
      <ProblemNotice problem={save.problem} />
    </Dialog>
  );
}

function cutWarning(): string {
  return t(
    '小模型只能读到开头约 300 个 token。把最要紧的写进“简短版”。',
    'A small model gets only the first 300 tokens or so. Put what matters most in the short form.',
  );
}
