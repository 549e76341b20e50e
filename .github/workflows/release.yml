# Untried: this has been checked with actionlint, and has never run on GitHub.
# docs/releasing.md has the settings that the repository needs first.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  build:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory '*'
      - name: The tag is the program's version
        run: grep -Fx "__version__ = \"${GITHUB_REF_NAME#v}\"" firmware/dixit_scorekeeper/__init__.py
      - run: make release-tools
      - run: make release IMAGE_FLAGS=--or-newest
        env:
          DOWNLOADS: ${{ github.server_url }}/${{ github.repository }}/releases/download/${{ github.ref_name }}
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/release
          compression-level: 0
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/site

  attach:
    needs: [ci, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: release
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: [ci, build]
    runs-on: ubuntu-latest
    outputs:
      address: ${{ steps.deploy.outputs.page_url }}
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  # No relative link leads from a README to GitHub Pages, and each fork's address is its own.
  link:
    needs: pages
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.repository.default_branch }}
      - name: Point the README at the page
        env:
          ADDRESS: ${{ needs.pages.outputs.address }}
        run: |
          sed -i "s|^\[page\]: .*|[page]: $ADDRESS|" README.md
          git diff --quiet && exit
          git config user.name 'github-actions[bot]'
          git config user.email 'github-actions[bot]@users.noreply.github.com'
          git commit --all --message "Link to the published page"
          git push
