// What an import reads from OpenHanako, in Kohana's terms, before anything is written.

import type { ChatMeta, RetiredSetting } from '@kohana/core';

export interface Fact {
  text: string;
  at?: number;
}

export interface SourceChat {
  path: string;
  meta: Partial<ChatMeta>;
  /** For a title that is filed under the session's id, which only the file itself holds. */
  titles: Record<string, string>;
}

export interface SourcePersona {
  /** The same in every run, wherever the source has moved. */
  key: string;
  id: string;
  name: string;
  /** Its folder or descriptor, for the report. */
  file: string;
  /** The template that stands in where there is no `personality`. */
  yuan: string;
  about: string;
  identity: string;
  personality: string;
  avatar: string | undefined;
  pins: string[];
  facts: Fact[];
  skills: { folder: string; enabled: boolean }[];
  chats: SourceChat[];
}

export interface SourceEndpoint {
  file: string;
  label: string;
  baseUrl: string;
  model: string;
  apiKey: string | undefined;
}

/** A data folder or a character card as read, before anything of it has come in. */
export interface Source {
  kind: 'folder' | 'card';
  root: string;
  /** The one that OpenHanako opens with comes first. */
  personas: SourcePersona[];
  userName?: string;
  endpoints: SourceEndpoint[];
  wechat?: { token: string };
  feishu?: { appId: string; appSecret: string };
  retired: RetiredSetting[];
}
