#include "write/text/inspect.h"

#include "base/utf8.h"
#include "write/escape.h"
#include "write/text/common.h"
#include "write/text/json.h"

enum { MOST_ENDS_LISTED = 12, REMARK_COLUMN = 28 };

static void write_fact(Buffer *out, const char *name, const char *text)
{
    buffer_printf(out, "// %s: ", name);
    escape_message(out, text);
    buffer_char(out, '\n');
}

static void write_ends(Buffer *out, const char *name, const Points *ends)
{
    buffer_printf(out, "// %s:%s", name, ends->count ? "" : " none");
    for (size_t i = 0; i < MIN(ends->count, MOST_ENDS_LISTED); i++) {
        buffer_char(out, ' ');
        write_point(out, ends->items[i]);
    }
    if (ends->count > MOST_ENDS_LISTED)
        buffer_printf(out, " and %zu more", ends->count - MOST_ENDS_LISTED);
    buffer_char(out, '\n');
}

// A line that starts with two slashes would be a comment, and one with control characters is shown
// escaped, so neither can be a working entry.
static bool can_be_entry(const InspectionEntry *entry)
{
    Span rest = span_of(entry->symbol);
    if (entry->state == ENTRY_COMMENT || !entry->meaning || strstr(entry->symbol, "//"))
        return false;
    while (rest.size > 0)
        if (escape_is_control(utf8_code(utf8_next(&rest))))
            return false;
    return true;
}

static void write_entry(Buffer *out, const InspectionEntry *entry)
{
    size_t start = out->count;
    buffer_text(out, can_be_entry(entry) ? "" : "// ");
    escape_message(out, entry->symbol);
    buffer_text(out, " = ");
    escape_message(out, entry->meaning ? entry->meaning : "?");
    bool has_remark = entry->remark && entry->remark[0];
    if (entry->count > 0 || has_remark) {
        size_t used = utf8_count(span_from(buffer_span(out), start));
        buffer_repeat(out, ' ', used < REMARK_COLUMN ? REMARK_COLUMN - used : 1);
        buffer_text(out, "// ");
    }
    if (entry->count > 0)
        buffer_printf(out, "%zu time%s%s", entry->count, plural(entry->count),
                      has_remark ? ", " : "");
    escape_message(out, has_remark ? entry->remark : "");
    buffer_char(out, '\n');
}

void write_inspection_legend(Buffer *out, const InspectedMap *inspected)
{
    const Inspection *inspection = inspected->inspection;
    write_fact(out, "map", inspected->name);
    write_fact(out, "kind", inspection->format);
    buffer_printf(out, "// size: %d by %d tiles\n", inspected->map->width, inspected->map->height);
    write_ends(out, "starts", inspected->starts);
    write_ends(out, "goals", inspected->goals);
    EACH(const InspectionFact, fact, &inspection->facts)
        write_fact(out, fact->name, fact->text);
    buffer_text(out, "// Save this as doorpath.legend in the map's folder, and edit it.\n");
    if (inspected->option_line)
        buffer_printf(out, "\n%s\n", inspected->option_line);

    const char *section = "";
    EACH(const InspectionEntry, entry, &inspection->entries) {
        if (entry->section && strcmp(entry->section, section) != 0) {
            section = entry->section;
            buffer_text(out, "\n// ");
            escape_message(out, section);
            buffer_char(out, '\n');
        }
        write_entry(out, entry);
    }
}

static void json_points(Buffer *out, const char *name, const Points *points)
{
    json_open(out, name, '[');
    EACH(const Point, point, points)
        json_point(out, NULL, *point);
    buffer_char(out, ']');
}

static void json_entry(Buffer *out, const InspectionEntry *entry)
{
    json_open(out, NULL, '{');
    json_text(out, "section", entry->section);
    json_text(out, "symbol", entry->symbol);
    json_count(out, "count", entry->count);
    json_text(out, "meaning", entry->meaning);
    json_bool(out, "guessed", entry->state == ENTRY_GUESSED);
    json_bool(out, "commented", entry->state == ENTRY_COMMENT);
    json_text(out, "remark", entry->remark);
    buffer_char(out, '}');
}

void write_inspection_json(Buffer *out, const InspectedMap *inspected)
{
    const Inspection *inspection = inspected->inspection;
    json_open(out, NULL, '{');
    json_text(out, "map", inspected->name);
    json_text(out, "kind", inspection->format);
    json_count(out, "width", (uint64_t)inspected->map->width);
    json_count(out, "height", (uint64_t)inspected->map->height);
    json_points(out, "starts", inspected->starts);
    json_points(out, "goals", inspected->goals);
    if (inspection->tolerance)
        json_count(out, "tolerance", (uint64_t)inspection->tolerance);
    if (inspection->threshold)
        json_count(out, "threshold", (uint64_t)inspection->threshold);
    json_open(out, "facts", '[');
    EACH(const InspectionFact, fact, &inspection->facts) {
        json_open(out, NULL, '{');
        json_text(out, "name", fact->name);
        json_text(out, "text", fact->text);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
    json_open(out, "symbols", '[');
    EACH(const InspectionEntry, entry, &inspection->entries)
        json_entry(out, entry);
    buffer_text(out, "]}\n");
}
