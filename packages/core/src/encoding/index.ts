export type { Encoding } from './detect.ts';
export { legacyEncodingOf } from './detect.ts';
export * from './saved-text.ts';
