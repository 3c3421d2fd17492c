import type { ReactNode } from 'react';
import { useAction } from '../engine/hooks.ts';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { ProblemNotice } from './Feedback.tsx';

interface FormDialogProps {
  title: string;
  /** The words on the button that submits. */
  action: string;
  isComplete: boolean;
  /** The dialog closes when this has succeeded. What it throws is shown, and the fields keep their text. */
  onSubmit(): unknown;
  onClose(): void;
  children: ReactNode;
}

export function FormDialog({ title, action, isComplete, onSubmit, onClose, children }: FormDialogProps) {
  const submit = useAction(async () => {
    await onSubmit();
    onClose();
  });
  return (
    <Dialog
      title={title}
      onClose={onClose}
      onSubmit={submit.start}
      actions={
        <Button type="submit" variant="primary" busy={submit.busy} disabled={!isComplete}>
          {action}
        </Button>
      }
    >
      {children}
      <ProblemNotice problem={submit.problem} />
    </Dialog>
  );
}
