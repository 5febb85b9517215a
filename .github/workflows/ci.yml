name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, script: .ci/run }
          - { os: windows-latest, script: scripts/test }
          - { os: macos-latest, script: scripts/test }
    runs-on: ${{ matrix.os }}
    steps:
      # The tests compare files with what is in the repository, byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: rustup update --no-self-update stable
      - run: ${{ matrix.script }}

  archives:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    env:
      # The address of a relay to build in, if the repository has that variable.
      PONG_RELAY: ${{ vars.PONG_RELAY }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update --no-self-update stable
      - if: runner.os == 'macOS'
        run: brew install brotli fonttools imagemagick libdeflate
      - run: scripts/dist
      - if: runner.os == 'Linux'
        run: scripts/web site && tar -czf target/pong-site.tar.gz site
      - uses: actions/upload-artifact@v4
        with:
          name: archives-${{ runner.os }}
          path: |
            target/*.tar.gz
            target/*.zip
