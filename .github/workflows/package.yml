name: Package
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {system: ubuntu-latest, target: x86_64-unknown-linux-gnu}
          - {system: macos-latest, target: aarch64-apple-darwin}
          - {system: macos-latest, target: x86_64-apple-darwin}
          - {system: windows-latest, target: x86_64-pc-windows-msvc}
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: rustup target add ${{ matrix.target }}
      - run: pip install maturin
      - run: .ci/package ${{ matrix.target }}
      - uses: actions/upload-artifact@v7
        with:
          name: ladders-${{ matrix.target }}
          path: target/dist
