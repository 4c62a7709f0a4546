sources += files(
  'agent.c',
  'chase.c',
  'flee.c',
)
