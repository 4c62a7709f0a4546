name: Check levels
on: [push, pull_request]
jobs:
  levels:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install doorpath
        working-directory: ${{ runner.temp }}
        run: |
          git clone --depth 1 "${{ vars.DOORPATH_URL }}" doorpath
          doorpath/samples/demo.sh > /dev/null
          sudo meson install -C doorpath/build
      - run: >
          doorpath check levels --include '*.ldtk' --include '*.tmx'
          --strict --fail-on error -f github -o - --out-dir pictures
      - uses: actions/upload-artifact@v4
        if: failure()
        with: {name: levels, path: pictures}
