name: Newest dependencies
on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  tests:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.14"
      - name: Drop the upper bounds
        run: |
          sed -i -E 's/,<[0-9.]+//' requirements.txt
          uv lock --upgrade
          uv tree --depth 1
      - run: uv run playwright install --with-deps chromium
      - run: uv run pytest -rs
