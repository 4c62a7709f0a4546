#include "read/formats.h"

// Within a stage, they are tried in this order.
static const InputFormat FORMATS[] = {
    {"tiled", STAGE_BYTES, tiled_test, editors_read, .has_levels = true},
    {"ldtk", STAGE_BYTES, ldtk_test, editors_read, .has_levels = true},
    {"png", STAGE_BYTES, png_map_test, png_map_read, ""},
    {"movingai", STAGE_LINES, movingai_test, movingai_read, MOVINGAI_BUILT_INS},
    {"table", STAGE_LINES, lists_test, lists_read, TEXT_BUILT_INS},
    {"walls", STAGE_ROWS, box_lines_test, box_lines_read},
    {"walls", STAGE_ROWS, underscores_test, underscores_read},
    {"walls", STAGE_ROWS, dashes_test, dashes_read},
    {"table", STAGE_ROWS, table_test, table_read},
    {"walls", STAGE_ROWS, walls_test, walls_read},
    {"text", STAGE_ROWS, NULL, text_read},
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
