#!/usr/bin/env node
import { existsSync } from 'node:fs';
import module from 'node:module';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Kohana needs Node.js 20.19 or later, and this is ${process.versions.node}. See https://nodejs.org`);
  process.exit(1);
}

function partsFor(command) {
  if (command === 'serve') return ['engine', 'pages'];
  const opensWindow = command === undefined || (command.startsWith('-') && !/^-(-help|-version|h|V)$/.test(command));
  return opensWindow ? ['engine', 'pages', 'shell'] : ['engine'];
}

// Only a checkout has a workspace file. A package comes built.
if (existsSync(new URL('../pnpm-workspace.yaml', import.meta.url))) {
  const { setUpOrExit } = await import('../scripts/setup.js');
  await setUpOrExit(partsFor(process.argv[2]));
}

module.enableCompileCache?.();
await import('../dist/engine/cli.js');
