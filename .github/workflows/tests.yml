name: Tests on Windows and macOS

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install --editable ".[dev]"
      - run: python -m tests.tools.compile_solvers
      - run: python -m pytest -q -n auto --dist worksteal
        env:
          # On Windows, Qt's offscreen platform finds no fonts by itself. macOS ignores this.
          QT_QPA_FONTDIR: C:/Windows/Fonts
