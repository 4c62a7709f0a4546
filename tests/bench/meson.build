libtcod = dependency('libtcod', required: false, include_type: 'system')
if libtcod.found()
  executable('tcod-peer', 'tcod_peer.c', dependencies: [core, libtcod])
endif
if editors_enabled
  executable('parser-peer', 'parser_peer.c', dependencies: core)
endif
