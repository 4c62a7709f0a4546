#include "read/editors/editors.h"

#include "map/links.h"
#include "read/editors/formats/load.h"
#include "read/editors/inspect/describe.h"
#include "read/editors/inspect/doubts.h"
#include "read/editors/paint/pieces.h"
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
    if ((contains(head, "\"maps\"") && contains(head, "\"fileName\"")) ||
        (contains(head, "\"patterns\"") && contains(head, "\"regexp\"")))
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

static bool fill_project(Project *project, const MapFile *file, const ReadOptions *options,
                         Error *error)
{
    return project_load(project, file, options, error) &&
           (!options->level || project_pick_level(project, options->level, error)) &&
           project_finish(project, options->cell);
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
    opened->is_ldtk = is_ldtk;
    if (!fill_project(opened, file, options, error)) {
        project_free(opened);
        return false;
    }
    *project = opened;
    return true;
}

bool project_pick(Project *project, const char *name, const ReadOptions *options, Error *error)
{
    return (project_pick_game(project, name) || project_pick_level(project, name, error)) &&
           project_finish(project, options->cell);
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
    array_free(&project->by_id);
    array_free(&project->members);
    array_free(&project->files);
    free(project);
}

const char *project_format(const Project *project)
{
    return project->is_ldtk ? "ldtk" : "tiled";
}

size_t project_map_count(const Project *project)
{
    return project->maps.count;
}

const char *project_map_name(const Project *project, size_t part)
{
    return project->maps.items[part].name;
}

size_t project_map_group(const Project *project, size_t part)
{
    return project->maps.items[part].group;
}

size_t project_group_size(const Project *project, size_t part)
{
    return project->maps.items[part].group_size;
}

const char *project_file(const Project *project, size_t index)
{
    return index < project->files.count ? project->files.items[index] : NULL;
}

// What the portals into a map need of it.
typedef struct {
    Project project; // a view of it, on the grid that the map's own options ask for
    size_t map;
    Project *opened; // the project, if it is this one's to free
} Destination;

typedef struct {
    const Project *project;
    Selector selector;
    Cover cover;
    Points *tiles;
    Suggestion *near; // on a second search, once the first has found nothing
} LandingSearch;

static bool is_selected(const LandingSearch *search, const Thing *thing)
{
    if (search->near)
        selector_suggest(&search->selector, thing, search->near);
    Captures captures;
    return selector_matches(&search->selector, thing, &captures);
}

static bool add_tiles(LandingSearch *search, Piece piece)
{
    return piece_find_tiles(search->project, piece, false, &search->cover, search->tiles) &&
           piece_find_tiles(search->project, piece, true, &search->cover, search->tiles);
}

// The cells of a layer that fit are all one place.
static bool search_layer(LandingSearch *search, Piece piece)
{
    uint32_t last = 0;
    bool fits = false;
    for (size_t i = piece.layer->chunks.first; i < piece.layer->chunks.end; i++) {
        const Chunk *chunk = &search->project->chunks.items[i];
        for (int at = 0; at < chunk->width * chunk->height; at++) {
            if (chunk->cells[at] && chunk->cells[at] != last) {
                Thing thing = thing_of_cell(piece.layer->info, last = chunk->cells[at]);
                fits = is_selected(search, &thing);
            }
            piece.cell = (Point){chunk->at.x + at % chunk->width, chunk->at.y + at / chunk->width};
            if (chunk->cells[at] && fits && !add_tiles(search, piece))
                return false;
        }
    }
    return true;
}

// Objects come before tiles.
static bool search_level(LandingSearch *search, const EditorLevel *level)
{
    for (size_t i = level->objects.first; i < level->objects.end; i++) {
        const EditorObject *object = &search->project->objects.items[i];
        if (is_selected(search, &object->thing))
            return add_tiles(search, (Piece){&(Role){.object = object}, level});
    }
    for (size_t i = level->layers.first; i < level->layers.end && !search->tiles->count; i++)
        if (!search_layer(search, (Piece){NULL, level, &search->project->layers.items[i]}))
            return false;
    return true;
}

// With a name, only the level that has it.
static bool search_map(LandingSearch *search, size_t map, const char *name)
{
    Slice levels = search->project->maps.items[map].levels;
    for (size_t i = levels.first; search->tiles->count == 0 && i < levels.end; i++) {
        const EditorLevel *level = &search->project->levels.items[i];
        if (level->map == map && (!name || strcmp(name, level->name) == 0) &&
            !search_level(search, level))
            return false;
    }
    return true;
}

static bool find_landing(void *context, const char *text, const char *name, Points *tiles,
                         const char **nearest, Error *error)
{
    const Destination *destination = context;
    if (!selector_is_meant(span_of(text)))
        return true;
    Arena arena = {0};
    LandingSearch search = {&destination->project, .cover.error = error, .tiles = tiles};
    bool done = selector_parse(&search.selector, span_of(text), &arena, error) &&
                search_map(&search, destination->map, name);
    if (done && tiles->count == 0) {
        Suggestion near = {0};
        search.near = &near;
        done = search_map(&search, destination->map, name);
        *nearest = near.best;
    }
    cover_free(&search.cover);
    arena_free(&arena);
    return done;
}

static void free_destination(void *context)
{
    Destination *destination = context;
    project_free_view(&destination->project);
    project_free(destination->opened);
    free(destination);
}

// From here on the exits own the project that was opened, if any. Returns the view to paint.
static const Project *hand_over(Reading *reading, const Project *project, size_t map,
                                Project *opened)
{
    Destination *destination = memory_zeroed(1, sizeof *destination);
    if (!destination) {
        project_free(opened);
        return NULL;
    }
    *destination = (Destination){.map = map, .opened = opened};
    Exits *exits = reading->exits;
    exits->finder = (ThingFinder){find_landing, free_destination, destination};
    if (!project_view(&destination->project, project, reading->options->cell))
        return NULL;
    Spot own = project->own_tile;
    Spot tile = destination->project.tile;
    Spot first = project->is_infinite ? project->levels.items->bounds.low : (Spot){0, 0};
    exits->first_tile = spot_tile((Spot){first.x / own.x, first.y / own.y});
    exits->editor_tile = (Scale){own.x / tile.x, own.y / tile.y};
    exits->tile_pixels = (Scale){own.x, own.y};
    return &destination->project;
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
    return thing_fail(reading, &(Thing){&layer, origin.id, "", "", .line = (uint32_t)origin.line},
                      "%.700s, or if that name is an id, refer to its object by prop:id:{PROPERTY} "
                      "for the game's own or id:{PROPERTY} for the editor's",
                      fault.text);
}

static bool paint_map(Painter *painter)
{
    Reading *reading = painter->reading;
    const Project *project = painter->project;
    const Exits *exits = reading->exits;
    reading->source->taken_as_is = true;
    if (reading->inspection
            ? !describe_project(project, painter->map, painter->legend) || !ground_paint(painter)
            : !ground_paint(painter) || !doubts_check_ground(painter))
        return false;
    if (!pieces_place(painter))
        return false;
    if (exits->is_joined)
        return true;
    if (project->is_infinite)
        note_at(reading->notes, place_in(reading, 0, 0),
                "this infinite map is cut to what is drawn, so 0,0 here is %d,%d in Tiled",
                exits->first_tile.x, exits->first_tile.y);
    if (project->maps.count == 1 && !project->is_partial)
        thing_legend_note_unused(painter->legend);
    return (reading->inspection || doubts_note_all(painter)) && pair_links(reading);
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
    size_t map = opened ? 0 : file->part;
    if (!project || !(project = hand_over(reading, project, map, opened)))
        return false;
    if (opened && project->maps.count > 1 && !reading->inspection)
        return refuse_several_maps(reading, project);
    ThingLegend legend;
    Painter painter = {reading, project, map, &legend, WALKER_REACH};
    bool done = thing_legend_init(&legend, reading) && paint_map(&painter);
    painter_free(&painter);
    thing_legend_free(&legend);
    return done;
}
