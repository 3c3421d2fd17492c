import { Check, Copy, type LucideIcon } from 'lucide-react';
import { type ComponentProps, useEffect, useState } from 'react';
import { Spinner } from './Feedback.tsx';
import { t } from './language.ts';
import { attempt } from './toast.tsx';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'plain' | 'primary' | 'quiet' | 'danger';
  small?: boolean;
  icon?: LucideIcon;
  /** Ignores presses and, unlike `disabled`, keeps the keyboard's focus. */
  busy?: boolean;
}

export function Button({ variant = 'plain', small, icon: Icon, busy, className = '', ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      {...rest}
      className={`button button-${variant} ${small ? 'button-small' : ''} ${className}`}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : rest.onClick}
    >
      {busy ? <Spinner /> : Icon && <Icon />}
      {rest.children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<'button'> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ icon: Icon, label, className = '', ...rest }: IconButtonProps) {
  return (
    <button type="button" aria-label={label} title={label} {...rest} className={`icon-button ${className}`}>
      <Icon />
    </button>
  );
}

interface CopyButtonProps {
  text?: string;
  /** Copied in place of `text`. */
  rich?(): ClipboardItem;
  label?: string;
}

export function CopyButton({ text = '', rich, label = t('复制', 'Copy') }: CopyButtonProps) {
  const copy = () => (rich ? navigator.clipboard.write([rich()]) : navigator.clipboard.writeText(text));
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1600);
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={copied ? t('已复制', 'Copied') : label}
      onClick={() => attempt(copy().then(() => setCopied(true)))}
    />
  );
}
