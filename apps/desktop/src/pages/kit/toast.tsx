import { X } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { create } from 'zustand';
import { problemOf } from '../engine/problem.ts';
import { pick, t } from './language.ts';

interface ToastOptions {
  action?: { label: string; run(): unknown };
  /** Stays until it is dismissed. */
  sticky?: boolean;
}

interface Toast extends ToastOptions {
  id: number;
  text: string;
}

const useToasts = create<Toast[]>(() => []);
let lastId = 0;

export function toast(text: string, options: ToastOptions = {}): void {
  useToasts.setState(
    (all) => [...all.filter((other) => other.text !== text), { id: ++lastId, text, ...options }],
    true,
  );
}

/** Waits for work that has no place of its own to show a failure, and shows it as a toast. */
export async function attempt<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    toast(pick(problemOf(error).message));
  }
}

const dismiss = (id: number) => useToasts.setState((all) => all.filter((other) => other.id !== id), true);

function ToastView({ id, text, action, sticky }: Toast) {
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (sticky || held) return;
    const timer = setTimeout(() => dismiss(id), (action ? 9000 : 3000) + text.length * 80);
    return () => clearTimeout(timer);
  }, [id, text, action, sticky, held]);
  return (
    <div className="toast" onPointerEnter={() => setHeld(true)} onPointerLeave={() => setHeld(false)}>
      <span>{text}</span>
      {action && (
        <button
          type="button"
          className="toast-action"
          onClick={() => {
            dismiss(id);
            void attempt(Promise.resolve(action.run()));
          }}
        >
          {action.label}
        </button>
      )}
      <button type="button" aria-label={t('关闭提示', 'Dismiss')} onClick={() => dismiss(id)}>
        <X />
      </button>
    </div>
  );
}

export function Toasts() {
  const toasts = useToasts();
  const ref = useRef<HTMLDivElement>(null);
  // Shown anew for each toast, which lifts it above any dialog that has opened since.
  useEffect(() => {
    if (toasts.length > 0) ref.current?.togglePopover(false);
    ref.current?.togglePopover(true);
  }, [toasts]);
  return (
    <div ref={ref} className="toasts" popover="manual" aria-live="polite">
      {toasts.map((item) => (
        <ToastView key={item.id} {...item} />
      ))}
    </div>
  );
}
