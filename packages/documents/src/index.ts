// Any file as text. What changes or creates one format is exported by its folder, and imported on first use.
export { isForeignDocument, isPackedDocument } from './formats.ts';
export { readDocument } from './read.ts';
export { checkSize, LIMITS } from './refusals.ts';
