// node scripts/with-setup.js TOOL [ARGUMENT…]: sets the checkout up, then runs one of its development tools.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './project.js';
import { setUpOrExit } from './setup.js';
import { PARTS } from './stamps.js';

await setUpOrExit(PARTS);

const [tool, ...args] = process.argv.slice(2);
const folder = join(root, 'node_modules', tool);
const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
const { status } = spawnSync(process.execPath, [join(folder, bin[tool] ?? bin), ...args], { stdio: 'inherit' });
process.exitCode = status ?? 1;
