import type { MenuAction } from '@kohana/core/protocol';
import { type ContextMenuParams, Menu, type MenuItemConstructorOptions } from 'electron';
import { t } from './language.ts';

type Item = MenuItemConstructorOptions;

const SEPARATOR: Item = { type: 'separator' };

/** Electron labels its roles in English only. */
function role(name: Item['role'], zh: string, en: string): Item {
  return { role: name, label: t(zh, en) };
}

const cut = () => role('cut', '剪切', 'Cut');
const copy = () => role('copy', '复制', 'Copy');
const paste = () => role('paste', '粘贴', 'Paste');
const selectAll = () => role('selectAll', '全选', 'Select All');

export function applicationMenu(send: (action: MenuAction) => void): Menu {
  const isMac = process.platform === 'darwin';
  const action = (id: MenuAction, keys: string, zh: string, en: string): Item => ({
    id,
    label: t(zh, en),
    accelerator: `CmdOrCtrl+${keys}`,
    click: () => send(id),
  });
  const settings = action('settings', ',', '设置…', 'Settings…');
  const quit = role('quit', '退出 Kohana', 'Quit Kohana');
  const appMenu: Item = {
    label: 'Kohana',
    submenu: [
      role('about', '关于 Kohana', 'About Kohana'),
      SEPARATOR,
      settings,
      SEPARATOR,
      role('services', '服务', 'Services'),
      SEPARATOR,
      role('hide', '隐藏 Kohana', 'Hide Kohana'),
      role('hideOthers', '隐藏其他', 'Hide Others'),
      role('unhide', '全部显示', 'Show All'),
      SEPARATOR,
      quit,
    ],
  };
  const file: Item = {
    label: t('文件', 'File'),
    submenu: [
      action('new-chat', 'N', '新对话', 'New Chat'),
      action('search', 'K', '搜索对话', 'Search Chats'),
      SEPARATOR,
      ...(isMac ? [role('close', '关闭窗口', 'Close Window')] : [settings, SEPARATOR, quit]),
    ],
  };
  const edit: Item = {
    label: t('编辑', 'Edit'),
    submenu: [
      role('undo', '撤销', 'Undo'),
      role('redo', '重做', 'Redo'),
      SEPARATOR,
      cut(),
      copy(),
      paste(),
      selectAll(),
    ],
  };
  const view: Item = {
    label: t('显示', 'View'),
    submenu: [
      action('toggle-chats', 'B', '对话列表', 'Chats'),
      action('toggle-desk', 'J', '书桌', 'Desk'),
      SEPARATOR,
      role('resetZoom', '实际大小', 'Actual Size'),
      role('zoomIn', '放大', 'Zoom In'),
      role('zoomOut', '缩小', 'Zoom Out'),
      SEPARATOR,
      role('togglefullscreen', '全屏', 'Full Screen'),
      role('reload', '重新载入', 'Reload'),
      role('toggleDevTools', '开发者工具', 'Developer Tools'),
    ],
  };
  const window: Item = {
    ...role('window', '窗口', 'Window'),
    submenu: [role('minimize', '最小化', 'Minimize'), role('zoom', '缩放', 'Zoom')],
  };
  return Menu.buildFromTemplate(isMac ? [appMenu, file, edit, view, window] : [file, edit, view]);
}

/** Electron has no menu of its own for a right click. */
export function contextMenu({ isEditable, selectionText }: ContextMenuParams): Menu | undefined {
  if (isEditable) return Menu.buildFromTemplate([cut(), copy(), paste(), SEPARATOR, selectAll()]);
  return selectionText ? Menu.buildFromTemplate([copy()]) : undefined;
}
