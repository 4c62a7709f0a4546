sources += files(
  'cut_bound.c',
  'essentials.c',
  'open_bound.c',
  'tour_bound.c',
  'tour_order.c',
  'tree_bound.c',
)
