// Starts, restarts and stops one platform's bridge as its settings change.

import {
  type EngineClient,
  type Host,
  type LinkStatus,
  type ModelSource,
  oneAtATime,
  type Platform,
  type WechatLogin,
} from '@kohana/core';
import { ledgerPath, SECRET_NAMES } from './credentials.ts';
import type { Ledger } from './ledger.ts';
import type { Link } from './link.ts';

/** Keeps one platform's link in step with its settings. While they say off, none of the link's code is loaded. */
export class Switchboard {
  login: WechatLogin | undefined;
  private engine: EngineClient | undefined;
  private link: Link | undefined;
  private readonly inTurn = oneAtATime();
  private openedWith = '';
  private announced = '';

  constructor(
    private readonly host: Host,
    private readonly models: ModelSource,
    readonly platform: Platform,
  ) {}

  get status(): LinkStatus {
    const { platform, login } = this;
    const off = { state: 'off', paired: false, unsent: 0, ignored: 0 } as const;
    return { platform, hasCredentials: this.hasCredentials(), login, ...(this.link?.status ?? off) };
  }

  start(engine: EngineClient): Promise<void> {
    this.engine = engine;
    return this.follow();
  }

  /** Does nothing where this platform's settings are as they were. */
  follow(): Promise<void> {
    return this.inTurn(async () => {
      if (JSON.stringify(this.settings) !== this.openedWith) await this.reopen();
    });
  }

  /** Runs `change` while no link holds the ledger, then opens the link as the settings say. */
  restart(change?: () => unknown): Promise<void> {
    return this.inTurn(() => this.reopen(change));
  }

  close(): Promise<void> {
    this.engine = undefined;
    return this.inTurn(async () => this.link?.close());
  }

  async openLedger(): Promise<Ledger> {
    const { Ledger } = await import('./ledger.ts');
    return new Ledger(ledgerPath(this.host, this.platform));
  }

  announce(): void {
    const link = this.status;
    if (JSON.stringify(link) === this.announced) return;
    this.announced = JSON.stringify(link);
    this.host.emit({ type: 'bridge.changed', link });
  }

  private get settings() {
    return this.host.settings.current.bridges[this.platform];
  }

  private async reopen(change?: () => unknown): Promise<void> {
    const wasOn = Boolean(this.link);
    await this.link?.close();
    this.link = undefined;
    try {
      await change?.();
    } finally {
      this.openedWith = JSON.stringify(this.settings);
      if (this.settings.enabled) await this.open();
      else if (wasOn) await this.stopReminders();
      if (wasOn || this.link || change) this.announce();
    }
  }

  private async open(): Promise<void> {
    const { Link } = await import('./link.ts');
    if (this.engine) this.link = new Link(this.platform, this.host, this.models, this.engine, () => this.announce());
  }

  /** Reminders from the weeks in which a link was switched off must not flood the phone when it comes on again. */
  private async stopReminders(): Promise<void> {
    try {
      const ledger = await this.openLedger();
      if (ledger.state.remindedUpTo === undefined) return;
      ledger.change((state) => {
        state.remindedUpTo = undefined;
      });
    } catch {
      // A ledger that does not open is reported when its link comes on.
    }
  }

  private hasCredentials(): boolean {
    try {
      return Boolean(this.host.secrets.get(SECRET_NAMES[this.platform]));
    } catch {
      // A link that needs the damaged file reports it.
      return false;
    }
  }
}
