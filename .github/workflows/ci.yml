name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  RUSTUP_TOOLCHAIN: 1.95.0
  CARGO_INCREMENTAL: 0

defaults:
  run:
    shell: bash

jobs:
  linux:
    name: Every test and check, on Linux
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
      - uses: taiki-e/install-action@v2
        with:
          tool: cargo-deny@0.19
      - name: Let bubblewrap make its sandbox
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run
      - run: scripts/check-install --debug

  # The integration tests need X11, bubblewrap and Unix signals, so elsewhere the library's own tests run.
  elsewhere:
    name: The library's tests, on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --no-default-features --lib
      - run: cargo check --locked

  archive:
    name: The archive, on ${{ matrix.os }}
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary needs a glibc as new as the one that it was built with.
          - { os: ubuntu-24.04, container: "rust:1.95.0-bookworm", program: tidepool }
          - { os: macos-latest, program: tidepool }
          - { os: windows-latest, program: tidepool.exe }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 120
    env:
      BINARY: target/release/${{ matrix.program }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Install the system libraries
        run: |
          source scripts/packages.sh
          need_packages "${build_packages[@]}" "${window_packages[@]}"
      - run: cargo build --locked --release
      - name: Play a match
        run: '"$BINARY" match --blue bot:normal --red bot:easy --json'
      - name: Open the window and connect to DSH
        if: runner.os == 'Linux'
        run: scripts/check-binary "$BINARY"
      - name: Hold the tag to the version
        if: github.ref_type == 'tag'
        run: test "$("$BINARY" --version)" = "tidepool ${GITHUB_REF_NAME#v}"
      - run: scripts/pack "$BINARY" dist
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: dist
          if-no-files-found: error

  release:
    name: A draft release
    if: github.ref_type == 'tag'
    needs: [linux, elsewhere, archive]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum tidepool-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md." tidepool-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
