import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // test/install takes minutes, and has a configuration of its own.
    include: ['{apps,packages}/*/test/**/*.test.{ts,tsx}', 'test/**/*.test.ts', '!test/install/**'],
    globalSetup: 'test/support/global-setup.ts',
    // No test may download the OCR models. The test of OCR turns it on, against a server of its own.
    env: { KOHANA_OCR: 'off', ELECTRON_SKIP_BINARY_DOWNLOAD: '1' },
    // Limits for a hang, not measures of speed: browsers and model runtimes start slowly on a small machine.
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
    maxWorkers: 2,
  },
});
