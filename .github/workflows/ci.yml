name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/cache@v4
        with:
          path: ~/.cache/assessor-tools
          key: tools-${{ hashFiles('Cargo.toml', 'scripts/*-tools') }}
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - run: scripts/test

  assess:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - id: assessor
        uses: ./
        with:
          require-history: true
      - if: ${{ !cancelled() && steps.assessor.outputs.html != '' }}
        uses: actions/upload-artifact@v4
        with:
          name: assessment
          path: ${{ steps.assessor.outputs.html }}

  hash:
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo build --locked
      - name: Assess this repository and the demos
        shell: bash
        run: |
          for release in assessor-v1.0 assessor-v1.1; do
            target/debug/assessor . test-corpus/*-demo --json --spec "$release" || [ $? = 1 ]
          done | jq --raw-output .hash | tr -d '\r' > hashes.txt
      - uses: actions/upload-artifact@v4
        with:
          name: hashes-${{ matrix.os }}
          path: hashes.txt

  same-everywhere:
    needs: hash
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: hashes-*
      - run: |
          test -s hashes-ubuntu-latest/hashes.txt
          diff hashes-ubuntu-latest/hashes.txt hashes-macos-latest/hashes.txt
          diff hashes-ubuntu-latest/hashes.txt hashes-windows-latest/hashes.txt
