import { type ComponentProps, useId, useState } from 'react';
import { isForInputMethod, pick, TextInput, useAction } from '../kit/index.ts';

interface SavedInputProps extends Omit<ComponentProps<'input'>, 'value'> {
  value: string;
  /** What is wrong with the text, if anything. Such text is not saved. */
  check?(text: string): string | undefined;
  save(text: string): Promise<unknown>;
}

/** A field that saves when it is left, or on Enter. */
export function SavedInput({ value, check, save, ...rest }: SavedInputProps) {
  const [typed, setTyped] = useState<{ text: string; over: string }>();
  const [complaint, setComplaint] = useState<string>();
  const id = useId();
  const text = typed?.over === value ? typed.text : value;
  const commit = useAction(async () => {
    const wrong = text === value ? undefined : check?.(text.trim());
    setComplaint(wrong);
    if (wrong) return;
    if (text !== value) await save(text.trim());
    setTyped((now) => (now === typed ? undefined : now));
  });
  const error = text === value ? undefined : (complaint ?? (commit.problem && pick(commit.problem.message)));
  return (
    <div className="saved-input">
      <TextInput
        {...rest}
        value={text}
        aria-invalid={error !== undefined}
        aria-errormessage={error && id}
        onChange={(event) => setTyped({ text: event.target.value, over: value })}
        onBlur={commit.start}
        onKeyDown={(event) => event.key === 'Enter' && !isForInputMethod(event) && commit.start()}
      />
      {error && (
        <p id={id} className="small" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}
