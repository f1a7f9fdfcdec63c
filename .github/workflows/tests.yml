# This workflow has been checked with actionlint, but has not yet run.
name: tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # Debian has Chromium as an ordinary package
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: bash .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.10", "3.13", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          allow-prereleases: true
      - name: Install Octave on Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -qq -y --no-install-recommends \
            octave gnuplot-nox ghostscript fonts-freefont-otf
      - name: Install Octave on macOS
        if: runner.os == 'macOS'
        run: brew install octave
      - name: Install Octave on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $installer = "$env:RUNNER_TEMP\octave-installer.exe"
          Invoke-WebRequest https://ftpmirror.gnu.org/octave/windows/octave-9.4.0-w64-installer.exe -OutFile $installer
          Start-Process $installer -ArgumentList '/S', '/D=C:\Octave' -Wait
          Add-Content $env:GITHUB_PATH C:\Octave\mingw64\bin
      - run: octave --version # without it, the tests of `lvqnet run` would skip
      - run: python -m pip install -e ".[test]"
      - run: python -m pytest -n 2
