#include "write/text/chase.h"

#include "write/text/common.h"
#include "write/text/json.h"
#include "write/text/text_map.h"

static void write_tick_json(Buffer *out, const Chase *chase)
{
    buffer_char(out, '{');
    json_count(out, "tick", (uint64_t)chase->tick);
    json_location(out, "target", chase->map, chase->target.at);
    json_open(out, "pursuers", '[');
    for (size_t i = 0; i < chase->pursuer_count; i++) {
        const Pursuer *pursuer = &chase->pursuers[i];
        json_open(out, NULL, '{');
        json_location(out, "at", chase->map, pursuer->agent.at);
        json_bool(out, "planned", pursuer->planned);
        json_text(out, "status", status_name(pursuer->plan.status));
        buffer_char(out, '}');
    }
    buffer_char(out, ']');
    if (chase->awaiting)
        json_bool(out, "awaiting", true);
    buffer_text(out, "}\n");
}

static void write_tick_line(Buffer *out, const Chase *chase)
{
    buffer_printf(out, "tick %ld: target ", chase->tick);
    write_location(out, chase->map, chase->target.at);
    buffer_printf(out, "; pursuer%s", plural(chase->pursuer_count));
    for (size_t i = 0; i < chase->pursuer_count; i++) {
        const Pursuer *pursuer = &chase->pursuers[i];
        buffer_char(out, ' ');
        write_location(out, chase->map, pursuer->agent.at);
        if (pursuer->plan.status != REACHED)
            buffer_printf(out, " (%s)", status_name(pursuer->plan.status));
    }
    buffer_char(out, '\n');
}

// The walkers have left the places where the map shows them.
static void erase_markers(TextMap *view, const Points *markers)
{
    EACH(const Point, at, markers) {
        const MapPart *part = atlas_part_at(view->map->atlas, *at);
        const Buffer *text = part ? &part->source.drawing.text : &view->drawing->text;
        bool dotted = text->count == 0 || span_has(buffer_span(text), '.');
        *text_map_at(view, *at) = (Mark){dotted ? '.' : ' ', HIGHLIGHT_PLAIN};
    }
}

static void write_frame(Buffer *out, const Chase *chase, const MapSource *source, bool colour)
{
    TextMap view;
    if (!text_map_init(&view, chase->map, source, out))
        return;
    erase_markers(&view, &chase->map->starts);
    erase_markers(&view, &chase->map->goals);
    if (chase->changed)
        text_map_redraw(&view, chase->changed);
    for (size_t i = 0; i < chase->pursuer_count; i++) {
        Point at = chase->pursuers[i].agent.at;
        text_map_show(&view, at);
        *text_map_at(&view, at) = (Mark){'S', HIGHLIGHT_START};
    }
    text_map_show(&view, chase->target.at);
    *text_map_at(&view, chase->target.at) = (Mark){chase->caught ? '!' : 'G', HIGHLIGHT_GOAL};
    text_map_finish(&view, colour, out);
    buffer_printf(out, "tick %ld\n", chase->tick);
}

void write_chase_tick(Buffer *out, Format format, const Chase *chase, const MapSource *source,
                      const WriteOptions *options)
{
    if (format == FORMAT_JSON)
        write_tick_json(out, chase);
    else if (format == FORMAT_ASCII)
        write_frame(out, chase, source, options->colour);
    else
        write_tick_line(out, chase);
}

void write_chase_outcome(Buffer *out, Format format, const Chase *chase)
{
    if (format == FORMAT_JSON) {
        buffer_char(out, '{');
        json_bool(out, "caught", chase->caught);
        json_count(out, "ticks", (uint64_t)chase->tick);
        json_count(out, "overlaps", chase->overlaps);
        buffer_text(out, "}\n");
        return;
    }
    buffer_text(out, chase->caught ? "caught at " : "still free at ");
    write_location(out, chase->map, chase->target.at);
    buffer_printf(out, " after %ld tick%s, with %llu overlap%s\n", chase->tick,
                  plural((size_t)chase->tick), (unsigned long long)chase->overlaps,
                  plural((size_t)chase->overlaps));
}
