// Opens the data home: its settings, secrets, chats and attachments, and the stream of events that every part shares.

import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { systemLanguage } from '../base/text/language.ts';
import type { EngineEvent, Language } from '../protocol/index.ts';
import { Attachments } from './attachments.ts';
import { ChatStore } from './chats/store.ts';
import { Links } from './links.ts';
import { Partials } from './partials.ts';
import type { Home } from './paths.ts';
import { Secrets } from './settings/secrets.ts';
import { SettingsStore } from './settings/store.ts';
import { UnsentTexts } from './unsent.ts';

/** What every part of the engine stands on: the data home, its stores, and the stream of events. */
export class Host {
  readonly settings: SettingsStore;
  readonly secrets: Secrets;
  readonly chats: ChatStore;
  readonly attachments: Attachments;
  readonly unsent: UnsentTexts;
  readonly partials: Partials;
  readonly links = new Links();
  /** Each removes what one part keeps of chats that are being deleted for good. */
  readonly erasers: ((chatIds: string[]) => Promise<void>)[] = [];
  private readonly listeners = new Set<(event: EngineEvent) => void>();
  private readonly undelivered: EngineEvent[] = [];

  constructor(
    readonly home: Home,
    /** The folder that Kohana is installed in, which holds `personas/`, `skills/` and `dist/`. */
    readonly appRoot: string,
  ) {
    mkdirSync(home.root, { recursive: true, mode: 0o700 });
    this.settings = new SettingsStore(home.settings, (settings) => this.emit({ type: 'settings.changed', settings }));
    this.secrets = new Secrets(home.secrets);
    this.attachments = new Attachments(home.attachments);
    this.unsent = new UnsentTexts(join(home.root, 'unsent'));
    this.partials = new Partials(home);
    this.chats = new ChatStore(home, (event) => this.emit(event));
  }

  get language(): Language {
    const { language, pageLanguage } = this.settings.current;
    return language === 'system' ? (pageLanguage ?? systemLanguage()) : language;
  }

  /** The workspace of a new chat. Kohana's own default is made on first use; a folder the user chose never is. */
  defaultWorkspace(): string {
    const chosen = this.settings.current.workspace;
    if (chosen) return chosen;
    const folder = join(homedir(), 'Kohana');
    mkdirSync(folder, { recursive: true });
    return folder;
  }

  /** Every listener gets events in the same order, also when one of them emits. */
  emit(event: EngineEvent): void {
    if (this.undelivered.push(event) > 1) return;
    for (const next of this.undelivered) {
      for (const listener of this.listeners) {
        try {
          listener(next);
        } catch (error) {
          console.error('A listener failed:', error);
        }
      }
    }
    this.undelivered.length = 0;
  }

  subscribe(listener: (event: EngineEvent) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}
