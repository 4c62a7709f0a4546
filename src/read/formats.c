#include "read/formats.h"

// Within a stage, they are tried in this order.
static const InputFormat FORMATS[] = {
    {"tiled", tiled_test, editors_read, NULL, STAGE_BYTES, .has_levels = true},
    {"ldtk", ldtk_test, editors_read, NULL, STAGE_BYTES, .has_levels = true},
    {"png", png_map_test, png_map_read, "", STAGE_BYTES},
    {"movingai", movingai_test, movingai_read, MOVINGAI_BUILT_INS, STAGE_LINES},
    {"table", lists_test, lists_read, TEXT_BUILT_INS, STAGE_LINES},
    {"walls", box_lines_test, box_lines_read, NULL, STAGE_ROWS},
    {"walls", underscores_test, underscores_read, NULL, STAGE_ROWS},
    {"walls", dashes_test, dashes_read, NULL, STAGE_ROWS},
    {"table", table_test, table_read, NULL, STAGE_ROWS},
    {"walls", walls_test, walls_read, NULL, STAGE_ROWS},
    {"text", NULL, text_read, NULL, STAGE_ROWS},
};

const InputFormat *formats_choose(const Reading *reading, FormatStage stage, Rows rows)
{
    const InputFormat *last_named = NULL;
    for (const InputFormat *format = FORMATS; format < FORMATS + LENGTH(FORMATS); format++) {
        if (reading->forced && strcmp(reading->forced, format->name) != 0)
            continue;
        if (format->stage == stage && (!format->test || format->test(reading, rows)))
            return format;
        last_named = reading->forced ? format : NULL;
    }
    return last_named && last_named->stage == stage ? last_named : NULL;
}
