import { showColumn } from '../state/layout.ts';

export function openFile(path: string): void {
  Object.values(
    import.meta.glob<(path: string) => void>('../features/desk/state.ts', { eager: true, import: 'showOnDesk' }),
  )[0]?.(path);
  showColumn('desk', true);
}
