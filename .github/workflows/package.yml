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
          - {system: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu}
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
  release:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Attach the archives and wheels to the tag's release
        run: |
          gh release view "$GITHUB_REF_NAME" > /dev/null 2>&1 ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --notes "CHANGELOG.md says what is new."
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
