# Copy to .github/workflows/. It runs the pull request's own files, so it gets no secret and cannot write.
name: Catalog review

on: pull_request

permissions:
  contents: read

jobs:
  diff:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2 # the pull request as merged, and its first parent: the base branch
          persist-credentials: false
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: 17, cache: maven}
      - name: Compare with the base branch
        run: |
          rm -rf target/catalog
          mvn -B -q catalog:diff -Dcatalog.env=prod -Dcatalog.base=HEAD^1 -Dcatalog.format=github
      - name: Show the comment
        if: always()
        run: cat target/catalog/diff.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with: {name: catalog-diff, path: target/catalog}
