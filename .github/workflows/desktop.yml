# What .ci/run cannot show: real Electron, macOS's sandbox, and the packaged apps.
name: Desktop

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  macos:
    runs-on: macos-15
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Install and build
        run: node scripts/with-setup.js vitest --version
      - name: Fetch Electron
        run: npx install-electron
      - name: Test Electron and Seatbelt
        run: npm test -- apps/desktop/test/shell safety/sandbox
        env:
          KOHANA_TEST_STRICT: "1"
          KOHANA_TEST_ELECTRON: "1"
      - name: Package
        run: npm run package -- --mac --arm64
      - name: Test the packaged app
        run: npm test -- apps/desktop/test/shell/electron.test.ts
        env:
          KOHANA_TEST_ELECTRON: "1"
          KOHANA_TEST_APP: ${{ github.workspace }}/release/mac-arm64/Kohana.app/Contents/MacOS/Kohana
      - uses: actions/upload-artifact@v4
        with:
          name: Kohana-macos-arm64
          path: release/*.dmg
          if-no-files-found: error

  others:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, name: linux-x64, extension: AppImage }
          - { runner: windows-2025, name: windows-x64, extension: exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Package
        run: npm run package
      - uses: actions/upload-artifact@v4
        with:
          name: Kohana-${{ matrix.name }}
          path: release/*.${{ matrix.extension }}
          if-no-files-found: error
