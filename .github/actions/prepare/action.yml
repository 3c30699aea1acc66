name: Prepare
description: Installs Rust, Node and the page's packages

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 22
    - shell: bash
      run: |
        # The oldest Rust that is supported, as a newer one brings new lints.
        rust=$(sed -n 's/^rust-version = "\(.*\)".*/\1/p' Cargo.toml)
        rustup toolchain install "$rust" --no-self-update
        rustup default "$rust"
        npm ci --no-audit --no-fund
