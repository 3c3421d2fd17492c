// The index of words and vectors that folders, chats, memories and manuscripts share.

export * from './cut.ts';
export * from './indexer.ts';
export type { Pace } from './pace.ts';
export type { Found } from './ranking.ts';
export type { SearchIndex } from './search-index.ts';
export type { Content, Passage, Stored } from './tables.ts';
