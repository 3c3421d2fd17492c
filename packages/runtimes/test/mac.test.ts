import { expect, onTestFinished, test, vi } from 'vitest';
import { fixtureFiles } from '../../../test/support/fixture-model.ts';
import { tempFolder } from '../../../test/support/folders.ts';
import { startHub } from '../../../test/support/hub-server.ts';
import { startModels } from './rig.ts';

vi.mock('../src/mlx/python.ts', async (original) => ({ ...(await original()), isAppleSilicon: () => true }));

test.skipIf(process.platform !== 'linux')(
  'a Mac on which MLX cannot be set up gets llama.cpp, and is told',
  async () => {
    const id = 'ibm-granite/granite-3.3-2b-instruct';
    const hub = await startHub({ [id]: fixtureFiles() });
    onTestFinished(() => vi.unstubAllEnvs());
    vi.stubEnv('KOHANA_MLX_PYTHON', '');
    vi.stubEnv('PATH', tempFolder());
    vi.stubEnv('UV_DEFAULT_INDEX', `${hub.url}/pypi/simple`);
    const { handle } = startModels({ runtime: 'auto', source: 'mirror', mirror: hub.url });
    expect((await handle('model.describe', { id })).runtime).toBe('mlx');
    expect((await handle('model.install', { id })).outcome).toBe('ready');
    expect(await handle('model.describe', { id })).toMatchObject({
      state: 'ready',
      runtime: 'llama',
      warning: { en: expect.stringContaining('runs on llama.cpp') },
    });
  },
);
