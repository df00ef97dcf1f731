name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/toolchain
      - uses: actions/cache@v4
        with:
          path: ~/.cache/huggingface
          key: search-models-${{ runner.os }}-${{ hashFiles('crates/search/src/models/**') }}
      - name: Test with the Tesseract that the bundle will hold
        if: runner.os != 'Linux'
        run: |
          scripts/bundle-ocr "$RUNNER_TEMP/ocr"
          echo "$RUNNER_TEMP/ocr/bin" >> "$GITHUB_PATH"
          echo "TESSDATA_PREFIX=$RUNNER_TEMP/ocr/tessdata" >> "$GITHUB_ENV"
      - run: .ci/run

  audit:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: grep -rlE '^#.*bash' .ci scripts | xargs shellcheck -x
      - uses: EmbarkStudios/cargo-deny-action@v2

  bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      # Only a release is signed with the owner's certificates.
      SIGN_MAC: ${{ github.ref_type == 'tag' && matrix.os == 'macos-latest' && secrets.APPLE_CERTIFICATE != '' }}
      SIGN_WINDOWS: ${{ github.ref_type == 'tag' && matrix.os == 'windows-latest' && secrets.WINDOWS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/toolchain
      - if: env.SIGN_MAC == 'true'
        uses: apple-actions/import-codesign-certs@v3
        with:
          p12-file-base64: ${{ secrets.APPLE_CERTIFICATE }}
          p12-password: ${{ secrets.APPLE_CERTIFICATE_PASSWORD }}
      - if: env.SIGN_WINDOWS == 'true'
        shell: pwsh
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: |
          $file = Join-Path $env:RUNNER_TEMP certificate.pfx
          [IO.File]::WriteAllBytes($file, [Convert]::FromBase64String($env:CERTIFICATE))
          $password = ConvertTo-SecureString $env:PASSWORD -AsPlainText -Force
          $certificate = Import-PfxCertificate $file Cert:\CurrentUser\My -Password $password
          Remove-Item $file
          "WINDOWS_THUMBPRINT=$($certificate.Thumbprint)" >> $env:GITHUB_ENV
      - run: scripts/package
        env:
          APPLE_SIGNING_IDENTITY: ${{ env.SIGN_MAC == 'true' && secrets.APPLE_SIGNING_IDENTITY || '' }}
          APPLE_ID: ${{ env.SIGN_MAC == 'true' && secrets.APPLE_ID || '' }}
          APPLE_PASSWORD: ${{ env.SIGN_MAC == 'true' && secrets.APPLE_PASSWORD || '' }}
          APPLE_TEAM_ID: ${{ env.SIGN_MAC == 'true' && secrets.APPLE_TEAM_ID || '' }}
      - uses: actions/upload-artifact@v4
        with:
          name: proviso-${{ matrix.os }}
          if-no-files-found: error
          path: |
            target/release/bundle/deb/*.deb
            target/release/bundle/dmg/*.dmg
            target/release/bundle/nsis/*.exe

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, audit, bundle]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: bundles
      - run: |
          mkdir release
          find bundles -type f -exec mv {} release \;
          cd release
          sha256sum -- * > ../SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./* ../SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
