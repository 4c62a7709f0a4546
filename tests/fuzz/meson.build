# The readers are compiled again here, with the coverage that guides libFuzzer.
fuzz_flags = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all']
fuzz_compile = fuzz_flags + ['-fsanitize=fuzzer-no-link', '-g']
fuzzed = static_library('fuzzed', sources, 'harness.c', c_args: fuzz_compile,
                        include_directories: includes, dependencies: libraries,
                        build_by_default: false)

fuzzers = {
  'text': 'map.c',
  'walls': 'map.c',
  'table': 'map.c',
  'movingai': 'map.c',
  'png': 'png.c',
  'jpeg': 'map.c',
  'pnm': 'map.c',
  'ros': 'ros.c',
  'legend': 'legend.c',
  'queries': 'queries.c',
  'changes': 'changes.c',
}
targets = []
foreach name, source : fuzzers
  targets += executable('fuzz-' + name, source,
                        c_args: fuzz_compile + ['-DFORMAT="@0@"'.format(name)],
                        link_args: fuzz_flags + ['-fsanitize=fuzzer'], link_with: fuzzed,
                        include_directories: includes,
                        dependencies: [libraries, dependency('zlib')])
endforeach
foreach name : editors_enabled ? ['tiled', 'ldtk'] : []
  seeds = meson.current_source_dir() / 'seeds' / name
  targets += executable('fuzz-' + name, 'editors.c',
                        c_args: fuzz_compile + ['-DEDITOR="@0@"'.format(name),
                                                '-DSEEDS="@0@"'.format(seeds)],
                        link_args: fuzz_flags + ['-fsanitize=fuzzer', '-Wl,--wrap=stat64'],
                        link_with: fuzzed, include_directories: includes, dependencies: libraries)
endforeach
alias_target('fuzzers', targets)
