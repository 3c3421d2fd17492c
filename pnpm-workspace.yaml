packages:
  - apps/*
  - packages/*
  - bench
  - test

# The root manifest's dependencies are the packages that the bundle leaves out (native code, helper
# binaries); the catalog keeps every other shared version in one place.
catalog:
  zod: ^4
  execa: ^9
  ws: ^8
  yaml: ^2

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild

# node-llama-cpp's CUDA builds are over a gigabyte; Metal, Vulkan and the CPU cover laptops.
ignoredOptionalDependencies:
  - "@node-llama-cpp/*-cuda"
  - "@node-llama-cpp/*-cuda-ext"
