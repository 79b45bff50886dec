name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl, program: assessor }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, program: assessor }
          - { os: macos-latest, target: aarch64-apple-darwin, program: assessor }
          - { os: macos-15-intel, target: x86_64-apple-darwin, program: assessor }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, program: assessor.exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: target/${{ matrix.target }}/release/${{ matrix.program }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install 1.95 --profile minimal --target "$TARGET" && rustup default 1.95
      - run: cargo build --locked --release --package assessor --target "$TARGET"
      - name: Check the version, and that the clean demo passes
        run: |
          test "$("$PROGRAM" --version)" = "assessor ${GITHUB_REF_NAME#v}"
          "$PROGRAM" test-corpus/clean-demo
      - run: scripts/package-release "$PROGRAM" "$TARGET" dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum assessor-*.tar.gz > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes assessor-*.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
