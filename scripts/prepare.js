// npm runs this before it packs the project, and when it installs it from git.
import { join } from 'node:path';
import { root, run } from './project.js';
import { setUpOrExit } from './setup.js';

// pnpm runs it too, at the end of the very install that it would start.
if (!process.env.npm_config_user_agent?.startsWith('pnpm')) {
  await setUpOrExit([]);
  await run(process.execPath, [join(root, 'scripts/build.js'), '--clean']);
}
