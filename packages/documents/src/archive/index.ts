// Zips and folders, for backups, skills and import.

export * from './each.ts';
export * from './folder.ts';
export * from './pack.ts';
export { ARCHIVE_LIMITS, type ArchiveLimits, checkLimits, damagedArchive } from './refusals.ts';
export * from './scratch.ts';
