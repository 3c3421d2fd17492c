import { EventEmitter } from 'node:events';
import { vi } from 'vitest';

const spies = (...names) => Object.fromEntries(names.map((name) => [name, vi.fn()]));

/** The part of Electron that the shell uses, with its main process and renderer joined. */
export function fakeElectron({ appPath, userData, isFirst = true, isPackaged = false, language = 'en-US' }) {
  const paths = { userData };
  const handlers = new Map();
  const made = { windows: [], notifications: [], sender: undefined, exposed: {} };
  const session = spies(
    ...['setPermissionRequestHandler', 'setPermissionCheckHandler', 'flushStorageData'],
    ...['setSpellCheckerEnabled', 'setSpellCheckerLanguages'],
  );
  const ipcRenderer = Object.assign(new EventEmitter(), {
    invoke: async (channel, input) => handlers.get(channel)({ senderFrame: made.sender }, input),
  });

  class BrowserWindow extends EventEmitter {
    constructor(options) {
      super();
      Object.assign(this, spies('show', 'hide', 'restore', 'maximize', 'flashFrame', 'setFullScreen'), { options });
      Object.assign(
        this,
        spies('isMinimized', 'isMaximized', 'isFullScreen', 'isFocused', 'isDestroyed', 'getNormalBounds'),
      );
      this.webContents = Object.assign(new EventEmitter(), spies('setWindowOpenHandler', 'reload'), {
        session,
        send: (channel, value) => ipcRenderer.emit(channel, { sender: ipcRenderer }, value),
      });
      this.loadURL = vi.fn(async (url) => {
        made.sender = { url, parent: null };
      });
      made.windows.push(this);
    }
  }

  class Notification extends EventEmitter {
    static isSupported = () => true;
    constructor(options) {
      super();
      this.show = () => made.notifications.push(Object.assign(this, options));
    }
  }

  const electron = {
    app: Object.assign(new EventEmitter(), spies('quit', 'exit', 'setAppUserModelId'), {
      isPackaged,
      dock: process.platform === 'darwin' ? spies('bounce', 'setIcon') : undefined,
      getAppPath: () => appPath,
      getPath: (name) => paths[name],
      setPath: (name, path) => Object.assign(paths, { [name]: path }),
      getPreferredSystemLanguages: () => [language],
      requestSingleInstanceLock: () => isFirst,
      whenReady: async () => {},
    }),
    BrowserWindow,
    Notification,
    Tray: class {
      constructor() {
        made.tray = Object.assign(this, spies('setToolTip', 'setContextMenu', 'on'));
      }
    },
    globalShortcut: { register: vi.fn(() => true) },
    nativeImage: { createFromPath: () => spies('resize') },
    Menu: { ...spies('setApplicationMenu'), buildFromTemplate: vi.fn((items) => ({ items, popup: vi.fn() })) },
    dialog: spies('showOpenDialog', 'showMessageBox', 'showMessageBoxSync'),
    shell: { ...spies('showItemInFolder'), openExternal: vi.fn(async () => {}) },
    screen: { getDisplayMatching: () => ({ workArea: { x: 0, y: 25, width: 1440, height: 875 } }) },
    nativeTheme: { shouldUseDarkColors: false },
    session: { defaultSession: session },
    ipcMain: { handle: (channel, handler) => handlers.set(channel, handler) },
    ipcRenderer,
    contextBridge: { exposeInMainWorld: (name, api) => Object.assign(made.exposed, { [name]: api }) },
  };
  return { electron, made };
}

/** Emits an event that can be cancelled, and says whether it was. */
export function isPrevented(emitter, name, details = {}) {
  const preventDefault = vi.fn();
  emitter.emit(name, { ...details, preventDefault });
  return preventDefault.mock.calls.length > 0;
}
