// Any file as text. What changes or creates one format is exported by its folder, and imported on first use.

export { contentFor, convertDocument, createDocument, isCreatable, isOwnWork } from './create.ts';
export { isForeignDocument, isPackedDocument } from './formats.ts';
export { isQuickToRead } from './glance.ts';
export { refuseIfInUse } from './in-use.ts';
export { loadFile, readBytes, readDocument } from './read.ts';
export { checkSize, LIMITS } from './refusals.ts';
