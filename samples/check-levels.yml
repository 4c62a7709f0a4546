# Keep doorpath's Linux package in tools/, and your maps in levels/.
name: Check levels
on: [push, pull_request]
jobs:
  levels:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: tar -xf tools/doorpath-*-linux-*.tar.gz -C "$RUNNER_TEMP" --strip-components 1
      - run: >-
          "$RUNNER_TEMP"/bin/doorpath check levels -f github -o - --out-dir pictures
      - uses: actions/upload-artifact@v4
        if: failure()
        with: {name: levels, path: pictures}
