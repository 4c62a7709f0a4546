sources += files(
  'cut_bound.c',
  'essentials.c',
  'tour_bound.c',
  'tour_order.c',
  'tree_bound.c',
  'walk_bound.c',
)
