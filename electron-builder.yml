appId: app.packhouse.desktop
productName: Packhouse
directories:
  output: dist
icon: resources/icons/packhouse.png
files:
  - out/**
  - resources/icons/packhouse.png
  - '!node_modules/better-sqlite3/{deps,src}/**'
  - '!node_modules/node-addon-api/**'
  # Only the build of PDFium that Node loads.
  - '!node_modules/@hyzyla/pdfium/dist/*{base64,browser,cdn,worker}*'
  # Only the font files that documents use.
  - '!node_modules/@expo-google-fonts/**/*.png'
  - '!node_modules/@expo-google-fonts/*/{1,2,3,5,6,8,9}00*/**'
  - '!node_modules/@expo-google-fonts/*/*_Italic/**'
  - '!node_modules/@expo-google-fonts/noto-sans-{sc,kr}/700Bold/**'
# better-sqlite3 carries N-API binaries that serve both Node and Electron.
npmRebuild: false
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  enableCookieEncryption: true
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  resetAdHocDarwinSignature: true
linux:
  category: Office
