// Search over all chats.

import type { Feature, Host } from '@kohana/core';
import { ChatSearch } from './search.ts';

export function createChatSearch(host: Host): Feature {
  const search = new ChatSearch(host.home, host.chats);
  host.erasers.push(() => search.erase());
  return {
    commands: { 'chat.search': async ({ query }) => ({ hits: await search.find(query) }) },
    close: () => search.close(),
  };
}
