import { X } from 'lucide-react';
import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { create } from 'zustand';
import { Button, IconButton } from './Button.tsx';
import { isForInputMethod } from './input-method.ts';
import { t } from './language.ts';

interface DialogProps {
  title: string;
  onClose(): void;
  /** Makes the dialog a form: Enter in a field, or a button with `type="submit"`, calls it. */
  onSubmit?(): void;
  actions?: ReactNode;
  wide?: boolean;
  children?: ReactNode;
}

/** Open for as long as it is drawn. The browser's own modal keeps the focus inside and gives it back. */
export function Dialog({ title, onClose, onSubmit, actions, wide, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={wide ? 'dialog dialog-wide' : 'dialog'}
      aria-labelledby={id}
      // Left to the browser, a repeated Escape closes the dialog even where `onClose` wants to ask first.
      onKeyDown={(event) => {
        if (event.key !== 'Escape' || event.defaultPrevented || isForInputMethod(event)) return;
        event.preventDefault();
        onClose();
      }}
      onCancel={(event) => {
        // A file chooser that is dismissed sends a `cancel` of its own, which bubbles.
        if (event.target !== event.currentTarget) return;
        event.preventDefault();
        onClose();
      }}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          onSubmit?.();
        }}
      >
        <h2 id={id}>{title}</h2>
        <div className="dialog-body">{children}</div>
        {actions && <div className="dialog-actions">{actions}</div>}
        <IconButton className="dialog-close" icon={X} label={t('关闭', 'Close')} onClick={onClose} />
      </form>
    </dialog>
  );
}

interface Question {
  title: string;
  body?: ReactNode;
  /** The words on the button that says yes. */
  action: string;
  danger?: boolean;
}

const useQuestion = create<{ asked?: Question & { answer(yes: boolean): void } }>(() => ({}));

export function confirm(question: Question): Promise<boolean> {
  useQuestion.getState().asked?.answer(false);
  return new Promise((resolve) => {
    const answer = (yes: boolean) => {
      useQuestion.setState({ asked: undefined });
      resolve(yes);
    };
    useQuestion.setState({ asked: { ...question, answer } });
  });
}

export function confirmPurge(what: string, body = t('删除后无法恢复。', 'This cannot be undone.')): Promise<boolean> {
  return confirm({
    title: t(`彻底删除${what}？`, `Delete ${what} for good?`),
    body,
    action: t('彻底删除', 'Delete for good'),
    danger: true,
  });
}

export function Confirmation() {
  const { asked } = useQuestion();
  if (!asked) return null;
  return (
    <Dialog
      title={asked.title}
      onClose={() => asked.answer(false)}
      actions={
        <>
          <Button onClick={() => asked.answer(false)}>{t('取消', 'Cancel')}</Button>
          <Button variant={asked.danger ? 'danger' : 'primary'} onClick={() => asked.answer(true)}>
            {asked.action}
          </Button>
        </>
      }
    >
      {asked.body}
    </Dialog>
  );
}
