// The contract that a messaging service implements to become a bridge.

import { z } from 'zod';

export const Media = z.object({
  name: z.string(),
  isImage: z.boolean(),
  /** What its transport needs to fetch it. */
  locator: z.record(z.string(), z.string()),
});
export type Media = z.infer<typeof Media>;

/** A message in a direct chat. With neither text nor media, it is of a kind that Kohana cannot read. */
export interface Incoming {
  id: string;
  senderId: string;
  replyTo: string;
  text: string;
  /** The earlier message that this one quotes. */
  quote?: string;
  media: Media[];
}

export interface Recipient {
  id: string;
  /** From the owner's latest message: WeChat's context token, Feishu's chat id. */
  replyTo: string;
}

export interface Receiver {
  readonly cursor: string;
  /** Once this returns, the messages are on disk and may be acknowledged. */
  receive(messages: Incoming[], cursor?: string): void;
  connected(): void;
  /** The connection is down, and the transport keeps trying. */
  retrying(error?: unknown): void;
}

/**
 * One service's wire, and nothing more. It throws the errors of faults.ts, and everything it does ends when the signal
 * that it was made with aborts. Sending twice with one `id` shows the message once.
 */
export interface Transport {
  /** Changes with the bot, whose cursor and user ids mean nothing to another. */
  account: string;
  /** Where logging in already says who the owner is. */
  ownerId?: string;
  limits: {
    characters: number;
    fileBytes: number;
    /** Replies that may follow one message from the owner. */
    replies?: number;
  };
  /** Rejects where only the user can mend the connection. */
  listen(receiver: Receiver): Promise<void>;
  download(media: Media): Promise<Buffer>;
  /** Returns the service's id for the message, where it can be edited. */
  sendText(to: Recipient, id: string, text: string): Promise<string | undefined>;
  sendFile(to: Recipient, id: string, name: string, bytes: Buffer): Promise<void>;
  editText?(messageId: string, text: string): Promise<void>;
  showTyping?(to: Recipient, isTyping: boolean): Promise<void>;
}

/** Both services show these as pictures. */
export function isPhotoName(name: string): boolean {
  return /\.(png|jpe?g|gif|webp)$/i.test(name);
}
