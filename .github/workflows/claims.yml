name: claims

on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: '17 3 * * *'
  workflow_dispatch:
    inputs:
      seed:
        description: The seed of a sharded run. Leave it empty to draw one.

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # The seed is fixed, so a new failure comes from the change under review.
  check:
    if: github.event_name == 'pull_request' || github.event_name == 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        # The oldest Node that the package supports.
        with: { node-version: 20, cache: npm }
      - run: .ci/run
      - name: Check the claims
        if: ${{ !cancelled() }}
        run: node dist/cli/main.js check --seed 1
      - name: Report
        if: ${{ !cancelled() }}
        run: |
          trap 'cat reports/latest/report.md >> "$GITHUB_STEP_SUMMARY"' EXIT
          node dist/cli/main.js report reports/latest/check.json
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report
          overwrite: true
          path: |
            reports/latest/
            reports/counterexamples/

  # Shards must share a seed, so it is drawn once.
  seed:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    outputs:
      seed: ${{ steps.draw.outputs.seed }}
    steps:
      - id: draw
        env:
          GIVEN: ${{ inputs.seed }}
        run: echo "seed=${GIVEN:-$((SRANDOM >> 1))}" | tee -a "$GITHUB_OUTPUT"

  shard:
    needs: seed
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        index: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 24, cache: npm }
      - run: npm ci
      - name: Check the claims
        env:
          SEED: ${{ needs.seed.outputs.seed }}
          SHARD: ${{ matrix.index }}/${{ strategy.job-total }}
        run: node dist/cli/main.js check --seed "$SEED" --shard "$SHARD" --seconds 1800
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.index }}
          overwrite: true
          # The common parent of these paths, reports/, is the artifact's root.
          path: |
            reports/latest/
            reports/counterexamples/

  merge:
    needs: shard
    if: ${{ !cancelled() && needs.shard.result != 'skipped' }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 24, cache: npm }
      - run: npm ci
      - uses: actions/download-artifact@v8
        with: { pattern: shard-*, merge-multiple: true, path: reports }
      - name: Merge and report
        run: |
          trap 'cat reports/latest/report.md >> "$GITHUB_STEP_SUMMARY"' EXIT
          node dist/cli/main.js report reports/latest/check-*.json --json > reports/latest/check.json
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report
          overwrite: true
          path: |
            reports/latest/
            reports/counterexamples/
