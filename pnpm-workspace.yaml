packages:
  - apps/*
  - packages/*
  - bench
  - test

# The root manifest's dependencies are the packages that the bundle leaves out (native code, helper
# binaries); the catalog keeps every other shared version in one place.
catalog:
  execa: ^9.6.1
  ws: ^8
  yaml: ^2
  zod: ^4.6.7

# node-llama-cpp's CUDA builds are over a gigabyte; Metal, Vulkan and the CPU cover laptops.
ignoredOptionalDependencies:
  - "@node-llama-cpp/*-cuda"
  - "@node-llama-cpp/*-cuda-ext"
  # pdf.js needs it only to draw pages.
  - "@napi-rs/canvas"

onlyBuiltDependencies:
  - esbuild

# Their install scripts do nothing that Kohana needs.
ignoredBuiltDependencies:
  - "@photostructure/sqlite"
  - node-llama-cpp
  - protobufjs

# The pages use its browser build, which holds what it needs of these 70 MB.
overrides:
  "@aiden0z/pptx-renderer>echarts": "-"
