import type { Citation } from '@kohana/core/protocol';
import { create } from 'zustand';

interface DeskState {
  /** The workspace that `folder` and `file` belong to. */
  workspace?: string;
  /** Relative to the workspace; empty at its top. */
  folder: string;
  /** The open file, relative to the workspace or absolute. */
  file?: string;
  /** The open file goes straight to the editor. */
  edit?: boolean;
  /** The place that the preview goes to and marks, while its file is the open one. */
  cited?: Citation;
  /** The rows that an action applies to together. */
  selected: string[];
  /** The row that gets the focus when the list comes back. */
  returnTo?: string;
}

export const useDesk = create<DeskState>(() => ({ folder: '', selected: [] }));

export function showOnDesk(path: string, cited?: Citation): void {
  useDesk.setState({ file: path, edit: false, cited });
}
