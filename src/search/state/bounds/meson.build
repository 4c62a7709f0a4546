sources += files(
  'cut_bound.c',
  'essentials.c',
  'parts_bound.c',
  'quota_bound.c',
  'stops.c',
  'tour_bound.c',
  'tour_order.c',
  'tree_bound.c',
  'walk_bound.c',
)
