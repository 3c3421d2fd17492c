// Makes Kohana's MLX environment in the home that is named, and prints its interpreter, for KOHANA_MLX_PYTHON.
import { homeAt } from '@kohana/core';
import { preparePython } from '../src/mlx/python.ts';

console.log(await preparePython(homeAt(process.argv[2]), new AbortController().signal));
