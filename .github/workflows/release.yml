name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  release:
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 90
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/actions/setup
      - name: Import the signing key, if there is one
        env:
          GPG_PRIVATE_KEY: ${{ secrets.GPG_PRIVATE_KEY }}
        run: |
          [ -n "$GPG_PRIVATE_KEY" ] || exit 0
          printenv GPG_PRIVATE_KEY | gpg --batch --import
          fingerprint=$(gpg --list-secret-keys --with-colons | awk -F: '$1 == "fpr" { print $10; exit }')
          echo "GPG_FINGERPRINT=${fingerprint:?GPG_PRIVATE_KEY holds no secret key}" >>"$GITHUB_ENV"
      - run: tools/scripts/release
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          # A commit may have both a pre-release tag and the final one.
          GORELEASER_CURRENT_TAG: ${{ github.ref_name }}
      - name: Push the built collection to its branch, for installs by git URL
        env:
          GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "github-actions[bot]@users.noreply.github.com"
          gh auth setup-git
          if git show-ref --quiet refs/remotes/origin/collection; then git branch collection origin/collection; fi
          tag=$(tools/scripts/collection-branch "dist/release/inlay-config-all-${GITHUB_REF_NAME#v}.tar.gz")
          git push --atomic origin refs/heads/collection "refs/tags/$tag"
