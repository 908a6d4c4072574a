name: Wheels

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: make wheels
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  use:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows-latest, wheel: win_amd64 }
          - { system: macos-latest, wheel: macosx_11_0_arm64 }
          - { system: macos-15-intel, wheel: macosx_11_0_x86_64 }
          - { system: ubuntu-latest, wheel: manylinux_2_17_x86_64 }
          - { system: ubuntu-24.04-arm, wheel: manylinux_2_17_aarch64 }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - run: python scripts/check_install.py dist/*-${{ matrix.wheel }}.whl
        shell: bash
