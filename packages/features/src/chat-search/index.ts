// Search over all chats.

import type { Feature, Host } from '@kohana/core';
import type { Indexer } from '../search/index.ts';
import { ChatSearch } from './search.ts';

export function createChatSearch(host: Host, { indexer }: { indexer: Indexer }): Feature {
  const search = new ChatSearch(indexer, host.chats);
  host.erasers.push(() => search.index.erase());
  return {
    commands: {
      'chat.search': async ({ query, byMeaning }) => ({
        hits: await (byMeaning ? search.byMeaning(query) : search.byWords(query)),
      }),
    },
  };
}
