// What the chat model's process and the search model's share: how they end, and how they open llama.cpp.

import type { Llama, LlamaOptions } from 'node-llama-cpp';

export function endWithEngine(): void {
  // The channel closes however the engine ends, `kill -9` included. An orderly exit would wait for a running batch.
  const die = () => process.kill(process.pid, 'SIGKILL');
  process.on('disconnect', die);
  if (!process.connected) die();
  // Ctrl-C in a terminal reaches the whole process group, and means "stop this reply".
  process.on('SIGINT', () => {});
}

/** Only the binaries that came from npm are used. With no `logger`, llama.cpp's errors are dropped. */
export async function openLlama(logger?: LlamaOptions['logger']): Promise<Llama> {
  const { getLlama, LlamaLogLevel } = await import('node-llama-cpp');
  const logLevel = logger ? LlamaLogLevel.error : LlamaLogLevel.disabled;
  return getLlama({ build: 'never', skipDownload: true, progressLogs: false, maxThreads: 0, logLevel, logger });
}
