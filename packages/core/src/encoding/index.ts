export type { Encoding } from './codec.ts';
export * from './saved-text.ts';
