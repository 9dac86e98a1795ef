name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # The lints, `cargo test`, `cargo xtask size-check`, `cargo xtask test-all-targets` and the rest.
  checks:
    runs-on: ubuntu-latest
    container: buildpack-deps:bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run

  # What conda-forge's toolchain cannot do: a bare-metal target, and aarch64 through `cross`.
  rustup:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: rustup toolchain install 1.89 --profile minimal
      - run: rustup target add thumbv7em-none-eabihf wasm32-unknown-unknown
      - run: cargo install cross --locked
      - run: cargo xtask test-install
      - run: cargo xtask test-all-targets aarch64
