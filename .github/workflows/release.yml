# For a version's tag: runs the tests on each system, builds the executables, and drafts a release with their checksums.
name: release

on:
  push:
    tags: ["terrane@*"]
  workflow_dispatch:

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
          - { runner: ubuntu-24.04, node: 20, script: test }
          - { runner: ubuntu-24.04, node: 22, script: test }
          - { runner: ubuntu-24.04, node: 24, script: test }
          - { runner: ubuntu-24.04, node: 26, script: test }
          - { runner: macos-15, node: 24, script: test }
          # The other tests need sh, signals, modes or a provider that is a script.
          - { runner: windows-2025, node: 24, script: "test:windows" }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - run: npm run ${{ matrix.script }} -- --continue

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, platform: linux_amd64 }
          - { runner: ubuntu-24.04-arm, platform: linux_arm64 }
          - { runner: macos-15-intel, platform: darwin_amd64 }
          - { runner: macos-15, platform: darwin_arm64 }
          - { runner: windows-2025, platform: windows_amd64 }
          - { runner: windows-11-arm, platform: windows_arm64 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    env:
      PLATFORM: ${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: Build with Node's own release
        run: npm run package -- --node "$(node -p process.execPath)"
      - name: Apply with the executable
        run: |
          apps/cli/release/terrane version | grep -F "on $PLATFORM"
          apps/cli/release/terrane -chdir=examples/hello init
          apps/cli/release/terrane -chdir=examples/hello apply -auto-approve
          apps/cli/release/terrane -chdir=examples/hello plan -detailed-exitcode
      - name: Archive
        run: |
          cp LICENSE apps/cli/release
          cd apps/cli/release
          case $PLATFORM in
            windows_*) 7z a "../../../terrane_$PLATFORM.zip" terrane.exe LICENSE THIRD-PARTY-NOTICES ;;
            *) tar -czf "../../../terrane_$PLATFORM.tar.gz" terrane LICENSE THIRD-PARTY-NOTICES ;;
          esac
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: terrane_*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [test, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum terrane_* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag terrane_* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
