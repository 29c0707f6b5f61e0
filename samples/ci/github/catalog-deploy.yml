# Copy to .github/workflows/. These jobs hold credentials, so no pull request starts them: pom.xml and
# catalog.yaml, which decide what code runs and where secrets go, are always those of the base branch.
#
# Create two environments, limit both to the branch main, and keep the secrets in them:
#   prod-read  accounts that only read
#   prod       accounts that write, and required reviewers, who are the approval
name: Catalog deploy

on:
  push:
    branches: [main]
  schedule:
    - cron: "17 3 * * *"

permissions:
  contents: read

jobs:
  plan:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    environment: prod-read
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: 17, cache: maven}
      - name: Save the plan
        env: # one line for each ${env:NAME} of catalog.yaml, here and below
          STORE_PASSWORD: ${{ secrets.STORE_PASSWORD }}
          SHOP_PASSWORD: ${{ secrets.SHOP_PASSWORD }}
        run: mvn -B -q catalog:plan -Dcatalog.env=prod -Dcatalog.out=target/catalog/prod.plan
      - name: Show it to the approver
        if: always()
        run: cat target/catalog/plan.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with: {name: catalog-plan, path: target/catalog}

  apply:
    needs: plan
    runs-on: ubuntu-latest
    environment: prod
    concurrency: catalog-apply
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: 17, cache: maven}
      - uses: actions/download-artifact@v5
        with: {name: catalog-plan, path: target/catalog}
      - name: Apply the approved plan
        env:
          STORE_PASSWORD: ${{ secrets.STORE_PASSWORD }}
          SHOP_PASSWORD: ${{ secrets.SHOP_PASSWORD }}
        run: mvn -B -q catalog:apply -Dcatalog.env=prod -Dcatalog.plan=target/catalog/prod.plan

  check:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-latest
    environment: prod-read
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: 17, cache: maven}
      - name: Look for drift
        env:
          STORE_PASSWORD: ${{ secrets.STORE_PASSWORD }}
          SHOP_PASSWORD: ${{ secrets.SHOP_PASSWORD }}
        run: mvn -B -q catalog:check -Dcatalog.env=prod
      - name: Show it
        if: always()
        run: cat target/catalog/check.md >> "$GITHUB_STEP_SUMMARY"
