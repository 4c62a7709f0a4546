#include "write/text/inspect.h"

#include "base/utf8.h"
#include "write/escape.h"
#include "write/text/common.h"
#include "write/text/json.h"

enum { MOST_LISTED = 12, REMARK_COLUMN = 28 };

static void write_fact(Buffer *out, const char *name, const char *text)
{
    buffer_printf(out, "// %s: ", name);
    escape_message(out, text);
    buffer_char(out, '\n');
}

static void write_ends(Buffer *out, const char *name, const Map *map, const Points *ends)
{
    buffer_printf(out, "// %s:%s", name, ends->count ? "" : " none");
    for (size_t i = 0; i < MIN(ends->count, MOST_LISTED); i++) {
        buffer_char(out, ' ');
        escape_message(out, location_text(map, ends->items[i]).text);
    }
    if (ends->count > MOST_LISTED)
        buffer_printf(out, " and %zu more", ends->count - MOST_LISTED);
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

static void write_game_facts(Buffer *out, const Atlas *atlas)
{
    buffer_printf(out, "// maps (%zu):", atlas->parts.count);
    for (size_t i = 0; i < MIN(atlas->parts.count, MOST_LISTED); i++) {
        buffer_char(out, ' ');
        escape_message(out, atlas->parts.items[i].name);
    }
    buffer_text(out, atlas->parts.count > MOST_LISTED ? " ...\n" : "\n");
    size_t broken = 0;
    EACH(const MapPortal, portal, &atlas->portals)
        broken += portal->fault != NULL;
    buffer_printf(out, "// portals: %zu, of them %zu broken\n", atlas->portals.count, broken);
}

// Sections come in the order of their first entries. The maps of a game mix them.
static void write_sections(Buffer *out, const Inspection *inspection)
{
    Interner sections = {0};
    EACH(const InspectionEntry, first, &inspection->entries) {
        const char *section = first->section ? first->section : "";
        uint32_t known = sections.count;
        uint32_t number = interner_add_bytes(&sections, section, strlen(section));
        out->failed |= number == NOT_INTERNED;
        if (number != known)
            continue;
        if (section[0]) {
            buffer_text(out, "\n// ");
            escape_message(out, section);
            buffer_char(out, '\n');
        }
        for (const InspectionEntry *entry = first; entry <= &array_last(&inspection->entries);
             entry++)
            if (strcmp(entry->section ? entry->section : "", section) == 0)
                write_entry(out, entry);
    }
    interner_free(&sections);
}

void write_inspection_legend(Buffer *out, const InspectedMap *inspected)
{
    const Inspection *inspection = inspected->inspection;
    const Atlas *atlas = inspected->map->atlas;
    bool is_game = atlas_is_game(atlas);
    write_fact(out, is_game ? "game" : "map", inspected->name);
    write_fact(out, "kind", inspection->format);
    if (is_game)
        write_game_facts(out, atlas);
    else
        buffer_printf(out, "// size: %d by %d tiles\n", inspected->map->width,
                      inspected->map->height);
    write_ends(out, "starts", inspected->map, inspected->starts);
    write_ends(out, "goals", inspected->map, inspected->goals);
    EACH(const InspectionFact, fact, &inspection->facts)
        write_fact(out, fact->name, fact->text);
    buffer_printf(out, "// Save this as doorpath.legend in the %s's folder, and edit it.\n%s",
                  is_game ? "game" : "map", is_game ? "\n--join\n" : "");
    if (inspected->option_line)
        buffer_printf(out, "\n%s\n", inspected->option_line);
    write_sections(out, inspection);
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

static void json_size(Buffer *out, int width, int height)
{
    json_count(out, "width", (uint64_t)width);
    json_count(out, "height", (uint64_t)height);
}

static void json_game(Buffer *out, const Map *map)
{
    json_open(out, "maps", '[');
    EACH(const MapPart, part, &map->atlas->parts) {
        json_open(out, NULL, '{');
        json_text(out, "name", part->name);
        json_text(out, "file", part->file);
        json_size(out, part->box.high.x - part->box.low.x + 1,
                  part->box.high.y - part->box.low.y + 1);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
    json_open(out, "portals", '[');
    EACH(const MapPortal, portal, &map->atlas->portals) {
        json_open(out, NULL, '{');
        json_location(out, "at", map, portal->at);
        if (portal->fault)
            json_text(out, "to", NULL);
        else
            json_location(out, "to", map, portal->to);
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
}

void write_inspection_json(Buffer *out, const InspectedMap *inspected)
{
    const Inspection *inspection = inspected->inspection;
    json_open(out, NULL, '{');
    json_text(out, "map", inspected->name);
    json_text(out, "kind", inspection->format);
    if (atlas_is_game(inspected->map->atlas))
        json_game(out, inspected->map);
    else
        json_size(out, inspected->map->width, inspected->map->height);
    json_locations(out, "starts", inspected->map, inspected->starts);
    json_locations(out, "goals", inspected->map, inspected->goals);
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
