import { type ComponentProps, createContext, type ReactNode, use, useId } from 'react';

/** How a `Field` or `Row` names the control inside it. */
const Labelling = createContext<{ 'aria-labelledby'?: string; 'aria-describedby'?: string }>({});

function useLabelling(ownLabel: string | undefined) {
  const labelling = use(Labelling);
  return ownLabel ? { 'aria-label': ownLabel } : labelling;
}

interface LabelledProps {
  label: ReactNode;
  help?: ReactNode;
  children?: ReactNode;
}

function Labelled({ label, help, children, kind }: LabelledProps & { kind: 'field' | 'row' }) {
  const id = useId();
  return (
    <div className={kind}>
      <div className={`${kind}-words`}>
        <div id={id} className={`${kind}-label`}>
          {label}
        </div>
        {help && (
          <div id={`${id}help`} className="muted small">
            {help}
          </div>
        )}
      </div>
      {children && (
        <Labelling value={{ 'aria-labelledby': id, 'aria-describedby': help ? `${id}help` : undefined }}>
          <div className={`${kind}-control`}>{children}</div>
        </Labelling>
      )}
    </div>
  );
}

/** A label above its control. */
export const Field = (props: LabelledProps) => <Labelled kind="field" {...props} />;

/** A line of a `Section`: words on the left, a control or buttons on the right. */
export const Row = (props: LabelledProps) => <Labelled kind="row" {...props} />;

export function TextInput({ className = '', ...rest }: ComponentProps<'input'>) {
  return <input {...useLabelling(rest['aria-label'])} {...rest} className={`input ${className}`} />;
}

export function TextArea({ className = '', ...rest }: ComponentProps<'textarea'>) {
  return <textarea rows={4} {...useLabelling(rest['aria-label'])} {...rest} className={`input ${className}`} />;
}

interface ChoiceProps<Value extends string> {
  value: Value;
  options: { value: Value; label: string }[];
  onChange(value: Value): void;
  disabled?: boolean;
  /** Needed only outside a `Field` or `Row`. */
  label?: string;
}

export function Select<Value extends string>({ value, options, onChange, disabled, label }: ChoiceProps<Value>) {
  return (
    <select
      className="input select"
      {...useLabelling(label)}
      value={value}
      disabled={disabled}
      onChange={(event) => onChange(event.target.value as Value)}
    >
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

interface NumberSelectProps {
  value: number;
  usual: number[];
  words(value: number): string;
  onChange(value: number): void;
}

/** A value set by hand in the settings file is shown among the usual ones. Zero, for "never", comes last. */
export function NumberSelect({ value, usual, words, onChange }: NumberSelectProps) {
  const numbers = [...new Set([...usual, value])].sort((a, b) => (a || Infinity) - (b || Infinity));
  const options = numbers.map((number) => ({ value: String(number), label: words(number) }));
  return <Select value={String(value)} options={options} onChange={(chosen) => onChange(Number(chosen))} />;
}

/** Two to four short choices side by side. */
export function Segmented<Value extends string>({ value, options, onChange, disabled, label }: ChoiceProps<Value>) {
  const name = useId();
  return (
    <div className="segmented" role="radiogroup" {...useLabelling(label)}>
      {options.map((option) => (
        <label key={option.value}>
          <input
            type="radio"
            name={name}
            disabled={disabled}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}

interface SwitchProps {
  checked: boolean;
  onChange(checked: boolean): void;
  disabled?: boolean;
  /** Needed only outside a `Field` or `Row`. */
  label?: string;
}

export function Switch({ checked, onChange, disabled, label }: SwitchProps) {
  return (
    <button
      type="button"
      role="switch"
      className="switch"
      aria-checked={checked}
      disabled={disabled}
      {...useLabelling(label)}
      onClick={() => onChange(!checked)}
    />
  );
}
