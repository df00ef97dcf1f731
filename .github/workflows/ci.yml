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

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/toolchain
      - uses: actions/cache@v4
        with:
          path: ~/.cache/huggingface
          key: search-models-${{ hashFiles('crates/search/src/models/mod.rs') }}
      - run: grep -rlE '^#.*bash' .ci scripts | xargs shellcheck -x
      - run: .ci/run

  bundle:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/toolchain
      - run: scripts/package
        shell: bash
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
    needs: [test, bundle]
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
