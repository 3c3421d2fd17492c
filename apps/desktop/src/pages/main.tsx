import './no-eval.ts';
import './styles.css';
import { createRoot } from 'react-dom/client';
import { App } from './frame/App.tsx';
import { startState } from './frame/start.ts';
import { setLanguage } from './kit/language.ts';
import { isQuickWindow, shell } from './kit/platform.ts';
import { listenForShortcuts } from './state/shortcuts.ts';

if (shell) document.documentElement.dataset.shell = shell.platform;
setLanguage('system');
startState(!isQuickWindow);
if (!isQuickWindow) listenForShortcuts();

// A file dropped where nothing takes it would replace the page.
for (const type of ['dragover', 'drop'] as const) {
  window.addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
}

const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
