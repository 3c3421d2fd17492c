import type { Shell } from '@kohana/core/protocol';
import { contextBridge, ipcRenderer } from 'electron';
import { CHANNELS } from './channels.ts';

/** The listener gets the value alone: the event would hand the page `ipcRenderer` itself. */
function listen<Value>(channel: string, listener: (value: Value) => void): () => void {
  const forward = (_event: unknown, value: Value) => listener(value);
  ipcRenderer.on(channel, forward);
  return () => void ipcRenderer.off(channel, forward);
}

const shell: Shell = {
  platform: process.platform,
  engine: () => ipcRenderer.invoke(CHANNELS.engine),
  pick: (kind) => ipcRenderer.invoke(CHANNELS.pick, kind),
  reveal: (path) => ipcRenderer.invoke(CHANNELS.reveal, path),
  notify: (notice) => ipcRenderer.invoke(CHANNELS.notify, notice),
  onMenu: (listener) => listen(CHANNELS.menu, listener),
  onOpenChat: (listener) => listen(CHANNELS.openChat, listener),
};

contextBridge.exposeInMainWorld('kohanaShell', shell);
