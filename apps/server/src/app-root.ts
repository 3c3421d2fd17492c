// Finds the folder that Kohana is installed in.

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The nearest folder above this code that holds the shipped personas: a checkout, a package or an app. */
export function findAppRoot(): string {
  for (let folder = dirname(fileURLToPath(import.meta.url)); folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, 'personas'))) return folder;
  }
  throw new Error("Kohana's personas folder is missing. Please install Kohana again.");
}
