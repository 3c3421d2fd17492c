// Runs one bridge: loads its transport, joins it to the intake, inbox, approvals and outbox, and reports its state.

import type { EngineClient, Host, LinkStatus, ModelSource, Platform } from '@kohana/core';
import { Approvals } from './approvals.ts';
import type { LinkContext } from './context.ts';
import { ledgerPath } from './credentials.ts';
import { relayReminders } from './due-reminders.ts';
import { Inbox } from './inbox.ts';
import { Intake } from './intake.ts';
import { Ledger } from './ledger.ts';
import { Outbox } from './outbox.ts';
import type { Transport } from './transport.ts';

const TRANSPORTS: Record<Platform, (host: Host, signal: AbortSignal) => Promise<Transport>> = {
  wechat: async (host, signal) => (await import('./wechat/transport.ts')).wechatTransport(host, signal),
  feishu: async (host, signal) => (await import('./feishu/transport.ts')).feishuTransport(host, signal),
};

/** One platform's bridge, from being switched on until it is closed or fails. */
export class Link {
  private state: LinkStatus['state'] = 'connecting';
  private lastError: LinkStatus['lastError'];
  private ledger: Ledger | undefined;
  private intake: Intake | undefined;
  private readonly lifetime = new AbortController();
  private readonly ended: Promise<void>;

  constructor(
    private readonly platform: Platform,
    private readonly host: Host,
    private readonly models: ModelSource,
    engine: EngineClient,
    private readonly onChange: () => void,
  ) {
    this.ended = this.live(engine).catch((error) => this.fail(error));
  }

  get status(): Omit<LinkStatus, 'platform' | 'hasCredentials' | 'login'> {
    const paired = Boolean(this.ledger?.state.owner);
    return {
      state: this.state,
      paired,
      pairingCode: paired || this.state === 'failed' ? undefined : this.intake?.pairing.code,
      unsent: this.ledger?.state.outbox.length ?? 0,
      ignored: this.intake?.ignored ?? 0,
      lastError: this.lastError,
    };
  }

  /** Once this resolves, the ledger is free for another link. */
  async close(): Promise<void> {
    this.lifetime.abort();
    await this.ended;
  }

  private async live(engine: EngineClient): Promise<void> {
    const { platform, host, models } = this;
    const { signal } = this.lifetime;
    const transport = await TRANSPORTS[platform](host, signal);
    if (signal.aborted) return;
    const ledger = new Ledger(ledgerPath(host, platform), () => {
      inbox.wake();
      outbox.wake();
      this.onChange();
    });
    ledger.useAccount(transport);
    const link: LinkContext = {
      platform,
      host,
      engine,
      models,
      transport,
      ledger,
      signal,
      localize: (text) => text[ledger.state.language ?? host.language],
      report: (error) => this.report(error),
    };
    const outbox = new Outbox(link);
    const approvals = new Approvals(link, outbox);
    const inbox = new Inbox(link, outbox, approvals);
    const intake = new Intake(link, outbox, approvals);
    this.ledger = ledger;
    this.intake = intake;
    // A question that is still open is asked anew.
    ledger.change((state) => {
      state.outbox = state.outbox.filter(({ asks }) => !asks);
    });
    relayReminders(link, outbox);

    const listening = transport.listen({
      get cursor() {
        return ledger.state.cursor;
      },
      receive: (messages, cursor) => {
        signal.throwIfAborted();
        intake.receive(messages, cursor);
        this.onChange();
      },
      connected: () => this.enter('connected'),
      retrying: (error) => {
        if (error) this.report(error);
        this.enter('retrying');
      },
    });
    await Promise.all([listening.catch((error) => this.fail(error)), inbox.run(), outbox.run()]);
  }

  private enter(state: LinkStatus['state']): void {
    if (this.lifetime.signal.aborted) return;
    this.state = state;
    this.onChange();
  }

  private report(error: unknown): void {
    if (this.lifetime.signal.aborted) return;
    this.lastError = { at: Date.now(), problem: this.host.secrets.maskedProblemOf(error) };
    this.onChange();
  }

  private fail(error: unknown): void {
    this.report(error);
    this.enter('failed');
    this.lifetime.abort();
  }
}
