import { type Problem, Settings } from '@kohana/core/protocol';
import { create } from 'zustand';
import { run } from '../engine/connection.ts';
import { setLanguage, systemLanguage } from '../kit/language.ts';

interface SettingsState {
  loaded: boolean;
  settings: Settings;
  /** The workspace of a new chat. */
  workspace: string;
  problem?: Problem;
}

export const useSettingsState = create<SettingsState>(() => ({
  loaded: false,
  settings: Settings.parse({}),
  workspace: '',
}));

export const useSettings = (): Settings => useSettingsState((state) => state.settings);

function showSettings(settings: Settings): void {
  setLanguage(settings.language);
  Object.assign(document.documentElement.dataset, {
    theme: settings.appearance.theme,
    textSize: settings.appearance.textSize,
  });
  useSettingsState.setState({ settings });
}

/** Once for each connection, so that two browsers in different languages do not keep correcting each other. */
export async function shareLanguage(): Promise<void> {
  const { settings, problem } = useSettingsState.getState();
  if (!problem && settings.pageLanguage !== systemLanguage()) await updateSettings({ pageLanguage: systemLanguage() });
}

export async function loadSettings(): Promise<void> {
  const { settings, workspace, problem } = await run('settings.get', {});
  showSettings(settings);
  useSettingsState.setState({ loaded: true, workspace, problem });
}

type Patch<Value> = Value extends unknown[]
  ? Value
  : Value extends object
    ? { [Key in keyof Value]?: Patch<Value[Key]> }
    : Value;

export async function updateSettings(patch: Patch<Settings>): Promise<void> {
  showSettings((await run('settings.update', { patch })).settings);
}
