name: Toolchain
description: Rust and Node.js with their caches, and micromamba where Tesseract is bundled

runs:
  using: composite
  steps:
    - run: |
        rustup toolchain install 1.95 --profile minimal --component rustfmt,clippy
        rustup default 1.95
      shell: bash
    - uses: Swatinem/rust-cache@v2
    - uses: actions/setup-node@v5
      with:
        node-version: 22
        cache: npm
        cache-dependency-path: ui/package-lock.json
    - if: runner.os != 'Linux'
      uses: mamba-org/setup-micromamba@v2
      with:
        init-shell: none
