// The bytes are a legend file and a --tile option; a map is then read with what they gave.
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Span bytes = {(const char *)data, size};
    Legend legend = {0};
    Error error = {0};
    EXPECT(legend_add_file(&legend, bytes, "legend", &error) || error.code);
    error.code = ERROR_NONE;
    Span argument = {bytes.data, strnlen(bytes.data, size)}; // which cannot hold a NUL
    EXPECT(legend_add_entry(&legend, argument, &error) || error.code);
    EACH(const LegendEntry, entry, &legend) {
        const Kind *kind = &entry->meaning.kind;
        Buffer text = {0};
        Meaning again;
        meaning_write(&text, &entry->meaning);
        EXPECT(meaning_parse(buffer_span(&text), &again, &error) &&
               again.kind.feature == kind->feature);
        buffer_free(&text);
        EXPECT(kind->cost >= MIN_COST && kind->cost <= MAX_COST && kind->toll >= 0);
    }

    Map map = {0};
    Notes notes = {0};
    MapFile file = {span_of(size % 2 ? "S.~+\n#LKG\n" : "S,1,2.5\n#,,G\n"), "map", &legend};
    MapSource source = {0};
    EXPECT(map_read(&map, &source, &file, &DEFAULT_READ_OPTIONS, &notes, &error) || error.code);
    map_free(&map);
    map_source_free(&source);
    buffer_free(&notes);
    legend_free(&legend);
    return 0;
}
