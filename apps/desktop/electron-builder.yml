# Used by scripts/package.js. Paths start at release/stage/app, the staged shell.
appId: app.kohana.desktop
productName: Kohana
artifactName: Kohana-${version}-${os}-${arch}.${ext}
icon: icon.png
directories:
  output: ../..
files:
  - "*.cjs"
  - icon.png
  - package.json
# The engine, with its native modules and helper binaries, stays outside the asar.
extraResources:
  - from: ../resources
    to: .
npmRebuild: false
publish: null
electronLanguages: [en, en-US, zh_CN, zh-CN, zh_TW, zh-TW]

mac:
  target: dmg
  category: public.app-category.productivity
  # No certificate. Apple silicon runs nothing without at least this ad hoc signature.
  identity: "-"
  hardenedRuntime: false
  notarize: false
dmg:
  writeUpdateInfo: false

linux:
  target: AppImage
  executableName: kohana
  category: Office

win:
  target: nsis
nsis:
  differentialPackage: false
