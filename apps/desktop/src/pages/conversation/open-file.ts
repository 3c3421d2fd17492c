import { showOnDesk } from '../state/desk.ts';
import { showColumn } from '../state/layout.ts';

export function openFile(path: string): void {
  showOnDesk(path);
  showColumn('desk', true);
}
