// Makes Kohana's MLX environment in the home that is named, and prints its interpreter, for KOHANA_MLX_PYTHON.
import { homeAt } from '@kohana/core';
import { completePython, preparePython } from '../src/mlx/environment.ts';

const [home, { signal }] = [homeAt(process.argv[2]), new AbortController()];
await completePython(home, signal);
console.log(await preparePython(home, signal));
