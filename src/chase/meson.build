sources += files(
  'agent.c',
  'chase.c',
  'crowd.c',
  'flee.c',
)
