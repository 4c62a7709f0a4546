#include "write/text/text_map.h"
#define Sketch TextMap
#define sketch_init text_map_init
#define sketch_at text_map_at
#define sketch_finish text_map_finish
#define INK_PLAIN HIGHLIGHT_PLAIN
#define INK_START HIGHLIGHT_START
#define INK_GOAL HIGHLIGHT_GOAL
