import { mkdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readIfThere, say } from './project.js';

/** A holder touches its lock far more often than this. It covers a process id that was reused after a reboot. */
const ABANDONED_MILLISECONDS = 120_000;

function isAbandoned(path) {
  const touched = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
  if (Date.now() - touched > ABANDONED_MILLISECONDS) return true;
  const holder = readIfThere(path);
  try {
    if (holder) process.kill(Number(holder), 0);
    return false;
  } catch (error) {
    // Read again: the holder may have ended in good order, and another have taken its place.
    return error.code === 'ESRCH' && readIfThere(path) === holder;
  }
}

function tryToTake(path) {
  try {
    writeFileSync(path, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (error.code !== 'EEXIST') throw error;
    if (isAbandoned(path)) rmSync(path, { force: true });
    return false;
  }
}

/** Does the work while no other process holds the same lock file. */
export async function withLock(path, work) {
  mkdirSync(dirname(path), { recursive: true });
  for (let tries = 0; !tryToTake(path); tries++) {
    if (tries === 20) say('正在等待另一个安装或构建完成…', 'Waiting for another set-up to finish…');
    await sleep(100);
  }
  const heartbeat = setInterval(() => utimesSync(path, new Date(), new Date()), 5000);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    rmSync(path, { force: true });
  }
}
