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
    container: rust:1.100-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run

  # What `.ci/run` leaves out: a Cortex-M target, aarch64 through `cross`, and the benchmarks' answers.
  cross:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - run: rustup default 1.100
      - run: rustup target add thumbv7em-none-eabihf wasm32-unknown-unknown x86_64-unknown-none
      - run: cargo install cross
      - run: cargo xtask test-install
      - run: cargo xtask test-all-targets aarch64
      - run: cargo bench --locked --package slerp-benches -- --test

  # The suite on real Arm hardware, and on Windows' calling convention, unoptimised and optimised.
  native:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: rustup default 1.100
      - run: cargo test --locked
      - run: cargo test --locked --profile suite --package slerp-conformance --features deterministic

  i686:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: sudo apt-get update && sudo apt-get install --yes gcc-multilib
      - run: rustup default 1.100
      - run: rustup target add i686-unknown-linux-gnu
      - run: cargo test --locked --target i686-unknown-linux-gnu

  # The tests that reach `unsafe` memory access. Miri sees only the features that the build enables.
  miri:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      MIRIFLAGS: -Zmiri-ignore-leaks -Zmiri-deterministic-floats
      RUSTFLAGS: -Ctarget-feature=+avx2,+fma
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install nightly --profile minimal --component miri,rust-src
      - run: cargo +nightly miri test --locked --package slerp-conformance --test suite guard_pages
      - run: cargo +nightly miri test --locked --package slerp --test interop --features glam-030,mint,nalgebra,nalgebra/std
