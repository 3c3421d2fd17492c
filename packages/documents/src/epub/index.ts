// Making e-books. Reading them goes through `formats.ts`.

export { createEpub, type PlainBook } from './create.ts';
