#include "read/editors/editors.h"

#include "map/links.h"
#include "read/editors/formats/load.h"
#include "read/editors/legend/describe.h"
#include "read/editors/model/extent.h"
#include "read/editors/paint.h"
#include "read/stream/encoding.h"

enum { HEAD_BYTES = 4096 };

static bool contains(Span text, const char *word)
{
    return text.size > 0 && memmem(text.data, text.size, word, strlen(word)) != NULL;
}

static Span skip_spaces(Span text)
{
    Span rest = text;
    return span_from(text, (size_t)(span_next_word(&rest, " \t\r\n").data - text.data));
}

static bool has_tiled_element(Span head)
{
    static const char *const TAGS[] = {"<map ",         "<map\n",    "<map\r",    "<map\t",
                                       "<!DOCTYPE map", "<tileset ", "<template>"};
    bool has_prolog = span_starts_with(head, "<?xml") || span_starts_with(head, "<!");
    for (size_t i = 0; i < LENGTH(TAGS); i++)
        if (has_prolog ? contains(head, TAGS[i]) : span_starts_with(head, TAGS[i]))
            return !contains(head, "<svg") &&
                   (has_prolog || contains(head, "=\"") || contains(head, "='"));
    return false;
}

static const char *detect_text(Span text)
{
    Span head = skip_spaces((Span){text.data, MIN(text.size, HEAD_BYTES)});
    if (span_starts_with(head, "<"))
        return has_tiled_element(head) ? "tiled" : NULL;
    if (!span_starts_with(head, "{") || !span_starts_with(skip_spaces(span_from(head, 1)), "\""))
        return NULL;
    if (contains(head, "\"jsonVersion\"") || contains(head, "\"LDtk"))
        return "ldtk";
    if (contains(head, "\"compressionlevel\"") || contains(text, "\"tilewidth\""))
        return "tiled";
    return contains(text, "\"layerInstances\"") ? "ldtk" : NULL;
}

const char *editors_detect(Span bytes)
{
    Buffer storage = {0};
    const char *editor = detect_text(text_decode_bytes(bytes, &storage));
    buffer_free(&storage);
    return editor;
}

bool editors_is_json_map(Span bytes)
{
    return editors_detect(bytes) && contains(bytes, "\"layers\"");
}

static bool fill_project(Project *project, const MapFile *file, const char *level, Error *error)
{
    if (!project_load(project, file, error) || !project_index_objects(project))
        return false;
    if (project->is_infinite && !extent_fit(project, error))
        return false;
    if (level && !project_pick_level(project, level, error))
        return false;
    return project_index_maps(project);
}

bool project_open(Project **project, const MapFile *file, const ReadOptions *options, Error *error)
{
    *project = NULL;
    const char *format = options->format ? options->format : editors_detect(file->bytes);
    bool is_ldtk = format && strcmp(format, "ldtk") == 0;
    if (!is_ldtk && !(format && strcmp(format, "tiled") == 0))
        return true;
    Project *opened = memory_zeroed(1, sizeof *opened);
    if (!opened)
        return false;
    opened->editor = is_ldtk ? "LDtk" : "Tiled";
    if (!fill_project(opened, file, options->level, error)) {
        project_free(opened);
        return false;
    }
    *project = opened;
    return true;
}

void project_free(Project *project)
{
    if (!project)
        return;
    arena_free(&project->arena);
    array_free(&project->maps);
    array_free(&project->levels);
    array_free(&project->layers);
    array_free(&project->chunks);
    array_free(&project->objects);
    array_free(&project->keys);
    array_free(&project->members);
    array_free(&project->files);
    free(project);
}

size_t project_map_count(const Project *project)
{
    return project->maps.count;
}

const char *project_map_name(const Project *project, size_t part)
{
    return project->maps.items[part].name;
}

const char *project_file(const Project *project, size_t index)
{
    return index < project->files.count ? project->files.items[index] : NULL;
}

static void note_scenery(Reading *reading, const PaintSummary *summary)
{
    size_t tiles = summary->scenery_tiles;
    size_t objects = summary->scenery_objects;
    if (tiles + objects == 0)
        return;
    Buffer what = {0};
    if (tiles)
        buffer_printf(&what, "%zu tile%s%s", tiles, plural(tiles), objects ? " and " : "");
    if (objects) {
        const char *label = thing_label(summary->first_scenery_object);
        buffer_printf(&what, "%zu object%s", objects, plural(objects));
        if (label[0])
            buffer_printf(&what, " (%s%.60s)", objects > 1 ? "such as " : "", label);
    }
    note_at(reading->notes, place_in(reading, 0, 0),
            "%s %s no meaning, and so %s scenery; " SETTING_INSPECT " lists them",
            buffer_string(&what), tiles + objects == 1 ? "has" : "have",
            tiles + objects == 1 ? "is" : "are");
    reading->notes->failed |= what.failed;
    buffer_free(&what);
}

// Says which object it is that has no partner.
static bool pair_links(Reading *reading)
{
    Point at = {0};
    Error fault = {0};
    if (map_pair_links(reading->map, &at, &fault))
        return true;
    if (!fault.code)
        return false;
    Origin origin = origins_find(&reading->source->origins, at);
    LayerInfo layer = {.name = origin.layer ? origin.layer : "", .level = origin.level};
    Thing thing = {&layer, origin.id, "", ""};
    return fail_at(reading->error, fault.code, place_in(reading, origin.line, 0), "%s: %.1000s",
                   thing_describe(&thing).text, fault.text);
}

static bool read_map(Reading *reading, const Project *project, size_t map, ThingLegend *legend)
{
    if (reading->inspection && !describe_project(reading, project, legend))
        return false;
    PaintSummary summary = {0};
    if (!paint_project(reading, project, map, legend, &summary))
        return false;
    if (!reading->inspection && (summary.has_unknown_values || !summary.has_meaning))
        return describe_failure(reading, project, map, legend, summary.has_unknown_values);
    if (project->is_infinite)
        note_at(reading->notes, place_in(reading, 0, 0),
                "this infinite map is cut to what is drawn, so 0,0 here is %d,%d in Tiled",
                project->first_tile.x, project->first_tile.y);
    if (project->maps.count == 1 && !project->is_partial)
        thing_legend_note_unused(legend, reading);
    if (!reading->inspection)
        note_scenery(reading, &summary);
    return pair_links(reading);
}

static bool refuse_several_maps(Reading *reading, const Project *project)
{
    Buffer message = {0};
    buffer_printf(&message, "this project holds %zu maps (", project->maps.count);
    project_list_maps(project, &message);
    buffer_printf(&message, "); pick one, as with " SETTING_LEVEL " " SETTING_QUOTED("%.120s"),
                  project->maps.items->name);
    return reading_fail(reading, place_in(reading, 0, 0), &message);
}

bool editors_read(Reading *reading)
{
    const MapFile *file = reading->file;
    Project *opened = NULL;
    if (!file->project && !project_open(&opened, file, reading->options, reading->error))
        return false;
    const Project *project = file->project ? file->project : opened;
    if (!project)
        return false;
    ThingLegend legend;
    bool done = thing_legend_init(&legend, reading);
    if (done && opened && project->maps.count > 1 && !reading->inspection)
        done = refuse_several_maps(reading, project);
    else if (done)
        done = read_map(reading, project, opened ? 0 : file->part, &legend);
    thing_legend_free(&legend);
    project_free(opened);
    return done;
}
