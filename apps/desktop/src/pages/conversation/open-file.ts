import { showOnDesk } from '../features/desk/state.ts';
import { showColumn } from '../state/layout.ts';

export function openFile(path: string): void {
  showOnDesk(path);
  showColumn('desk', true);
}
