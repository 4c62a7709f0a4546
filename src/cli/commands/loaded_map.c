#include "cli/commands/loaded_map.h"

#include "cli/commands/map_reader.h"
#include "cli/files/projects.h"
#include "cli/options/option_table.h"
#include "write/result.h"

// Among many maps it is no surprise that some lack a name. Without `notes`, the map gains it.
static bool hold_keys(LoadedMap *loaded, bool is_only_map, Notes *notes, Error *error)
{
    EACH(const char *, list, &loaded->options->keys) {
        Span rest = span_of(*list);
        for (Span name; (name = span_next_word(&rest, ", ")).size > 0;) {
            Name key = map_find_name(&loaded->map, name);
            if (!key && !notes && !map_intern_name(&loaded->map, name, &key, error))
                return false;
            if (key && !array_push(&loaded->keys, key))
                return false;
            if (!key && is_only_map)
                note_at(notes, (Place){.file = loaded->title},
                        "no key or lock here is named '%.*s'; check --keys (those with no name "
                        "are called plain)",
                        SPAN_SHOWN(name));
        }
    }
    return true;
}

static bool has_key(const Map *map, Name name)
{
    for (int i = 0; i < map->kind_count; i++)
        if (map->kinds[i].feature == KEY && map->kinds[i].name == name)
            return true;
    return false;
}

bool loaded_map_find_keys(const LoadedMap *loaded, const char *option, const char *list,
                          Names *names, Error *error)
{
    Span rest = span_of(list);
    for (Span word; (word = span_next_word(&rest, ", ")).size > 0;) {
        Name name = map_find_name(&loaded->map, word);
        if (!has_key(&loaded->map, name))
            return fail(error, ERROR_INPUT,
                        "--%s names '%.*s', but this map has no such key; doorpath inspect lists "
                        "its keys (one with no name is called plain)",
                        option, SPAN_SHOWN(word));
        if (!array_push(names, name))
            return false;
    }
    return true;
}

static bool find_collected(LoadedMap *loaded, Error *error)
{
    EACH(const char *, list, &loaded->options->collect) {
        if (strcmp(*list, "all") == 0)
            loaded->collects_all = true;
        else if (!loaded_map_find_keys(loaded, "collect", *list, &loaded->collect, error))
            return false;
    }
    return true;
}

bool loaded_map_name_held_keys(LoadedMap *loaded, Error *error)
{
    loaded->keys.count = 0;
    return hold_keys(loaded, false, NULL, error);
}

// Not found is no failure only for a lone map.
static bool find_box(const LoadedMap *loaded, Span name, Box *box, bool *found, Error *error)
{
    const Map *map = &loaded->map;
    *box = (Box){.high = {map->width - 1, map->height - 1}};
    *found = true;
    if (atlas_is_game(map->atlas))
        return game_find_box(&loaded->game, name, box, error);
    if (name.size == 0)
        return true;
    const char *inner = loaded->inner_name;
    return game_find_box_alone(map, &loaded->source, loaded->file, inner, name, box, found, error);
}

static bool place_in_box(const Map *map, Location location, Box box, const char *role, Point *point,
                         Error *error)
{
    Point at = location.at;
    Point size = {box.high.x - box.low.x + 1, box.high.y - box.low.y + 1};
    if (at.x < -size.x || at.y < -size.y || at.x >= size.x || at.y >= size.y)
        return fail(
            error, ERROR_INPUT,
            "the %s %.*s%s%d,%d is off its map, which is %d by %d; give X,Y from 0,0 to %d,%d",
            role, SPAN_SHOWN(location.map), location.map.size ? ":" : "", at.x, at.y, size.x,
            size.y, size.x - 1, size.y - 1);
    *point = (Point){at.x + (at.x < 0 ? box.high.x + 1 : box.low.x),
                     at.y + (at.y < 0 ? box.high.y + 1 : box.low.y)};
    return strcmp(role, "start") != 0 || !map_is_wall(map, map_tile(map, *point)) ||
           fail(
               error, ERROR_INPUT,
               "the start %s is on a wall; start on a free tile (X comes first, and 0,0 is the top "
               "left)",
               atlas_text(map->atlas, *point).text);
}

static bool locate_metres(const LoadedMap *loaded, Metres place, const char *role, Point *point,
                          Error *error)
{
    const Frame *frame = &loaded->source.frame;
    const Map *map = &loaded->map;
    if (frame->tile == 0)
        return fail(error, ERROR_INPUT, "the %s is in metres, " NO_METRES, role);
    *point = frame_tile(frame, place);
    if (map_contains(map, *point) &&
        (strcmp(role, "start") != 0 || !map_is_wall(map, map_tile(map, *point))))
        return true;
    if (map_contains(map, *point))
        return fail(error, ERROR_INPUT,
                    "the start %gm,%gm is the tile %d,%d, which is occupied or unknown; start on "
                    "free ground",
                    place.x, place.y, point->x, point->y);
    Metres low = frame_place(frame, (Point){0, map->height - 1});
    Metres high = frame_place(frame, (Point){map->width - 1, 0});
    return fail(
        error, ERROR_INPUT,
        "the %s %gm,%gm is off the map; give a place between its corners %gm,%gm and %gm,%gm", role,
        place.x, place.y, low.x, low.y, high.x, high.y);
}

bool loaded_map_locate(const LoadedMap *loaded, Location location, const char *role, Point *point,
                       Error *error)
{
    *point = location.at;
    if (location.in_metres)
        return locate_metres(loaded, location.metres, role, point, error);
    const Atlas *atlas = loaded->map.atlas;
    if (location.map.size == 0 && !atlas_is_game(atlas))
        return true;
    if (location.map.size == 0 && atlas->parts.count > 1)
        return fail(error, ERROR_INPUT,
                    "the %s %d,%d could be in any of %zu maps; say which, as in %.100s:%d,%d", role,
                    point->x, point->y, atlas->parts.count, atlas->parts.items->name, point->x,
                    point->y);
    Box box;
    bool found;
    if (!find_box(loaded, location.map, &box, &found, error))
        return false;
    if (!found)
        return fail(error, ERROR_INPUT,
                    "the %s is in '%.*s', which is not this map; give both maps, with --join", role,
                    SPAN_SHOWN(location.map));
    return place_in_box(&loaded->map, location, box, role, point, error);
}

// A map that is read without the rest of its game passes over its legend's places in the others.
bool loaded_map_locate_all(const LoadedMap *loaded, const Locations *locations, bool are_typed,
                           const char *role, Points *points, Error *error)
{
    EACH(const Location, location, locations) {
        Point point;
        Box box;
        bool is_here = true;
        if (!are_typed && !find_box(loaded, location->map, &box, &is_here, error))
            return false;
        if (is_here && !(loaded_map_locate(loaded, *location, role, &point, error) &&
                         array_push(points, point)))
            return false;
    }
    return true;
}

bool loaded_map_locate_change(const LoadedMap *loaded, MapChange *change, Place place, Error *error)
{
    Box *box = &change->box;
    if (change->type == CHANGE_RESET ||
        (change->map.size == 0 && !atlas_is_game(loaded->map.atlas)))
        return true;
    if (box->low.x < 0 || box->low.y < 0)
        return fail_at(error, ERROR_INPUT, place, "%d,%d is off the map, which starts at 0,0",
                       box->low.x, box->low.y);
    if (loaded_map_locate(loaded, (Location){change->map, box->low}, "place", &box->low, error) &&
        loaded_map_locate(loaded, (Location){change->map, box->high}, "place", &box->high, error))
        return true;
    (void)error_finish(error, place);
    return false;
}

static bool find_places(LoadedMap *loaded, const Options *typed, Error *error)
{
    const Options *options = loaded->options;
    if (atlas_is_game(loaded->map.atlas) && options->margin == MARGIN_WALLED)
        return fail(error, ERROR_USAGE,
                    "--inside is for one maze, and this is a game; leave it out");
    return loaded_map_locate_all(loaded, &options->from, typed->from.count, "start", &loaded->from,
                                 error) &&
           loaded_map_locate_all(loaded, &options->to, typed->to.count, "goal", &loaded->to,
                                 error) &&
           loaded_map_locate_all(loaded, &options->vias, typed->vias.count, "via", &loaded->vias,
                                 error);
}

static bool find_file(LoadedMap *loaded, const MapInput *input)
{
    char file[PATH_BYTES];
    const char *inner = projects_find_file(input, file);
    loaded->file = span_copy(span_of(file));
    loaded->inner_name = inner ? span_copy(span_of(inner)) : NULL;
    return loaded->file && (!inner || loaded->inner_name);
}

// Distances in metres make the options the map's own.
static bool convert_metres(LoadedMap *loaded, Error *error)
{
    bool has_metres = false;
    for (size_t row = 0; row < OPTION_COUNT; row++)
        has_metres |= loaded->options->in_metres[row] != NULL;
    if (!has_metres)
        return true;
    if (!loaded->own_options &&
        !((loaded->own_options = memory_zeroed(1, sizeof(MapOptions))) &&
          map_options_init(loaded->own_options, loaded->options, NULL, 0, error)))
        return false;
    loaded->options = &loaded->own_options->options;
    return options_convert_metres(&loaded->own_options->options, loaded->source.frame.tile, error);
}

bool loaded_map_load(LoadedMap *loaded, const Session *session, const MapInput *input,
                     Buffer *bytes, Report *report, Error *error)
{
    *loaded = (LoadedMap){.name = input->path,
                          .title = input_title(input->path),
                          .options = session->options,
                          .write = session->write};
    ReadTarget target = {&loaded->map, &loaded->source, &loaded->game, &loaded->own_options};
    double started = clock_seconds();
    size_t noted = report->notes.count;
    bool read = find_file(loaded, input) &&
                map_reader_read(target, session, input, bytes, report, error) &&
                report_copy_notes(report, noted, &loaded->notes);
    report->tally.reading += clock_seconds() - started;
    if (!read)
        return false;
    if (loaded->own_options) {
        loaded->options = &loaded->own_options->options;
        loaded->write.notation = loaded->options->notation;
    }
    return convert_metres(loaded, error) &&
           hold_keys(loaded, session->one_map, &report->notes, error) &&
           find_collected(loaded, error) && find_places(loaded, session->options, error);
}

void loaded_map_free(LoadedMap *loaded)
{
    solver_close(loaded->solver);
    ends_free(&loaded->ends);
    map_free(&loaded->map);
    array_free(&loaded->keys);
    array_free(&loaded->collect);
    map_source_free(&loaded->source);
    buffer_free(&loaded->notes);
    game_free(&loaded->game);
    free(loaded->from.items);
    free(loaded->to.items);
    free(loaded->vias.items);
    free(loaded->file);
    free(loaded->inner_name);
    map_options_free(loaded->own_options);
}

bool loaded_map_find_ends(LoadedMap *loaded, EndsNeed need, Report *report, Error *error)
{
    const Options *options = loaded->options;
    if (need == ENDS_REQUIRED && options->collect.count > 0)
        need = ENDS_START;
    EndsRequest request = {&loaded->from,   &loaded->to,     need,
                           options->margin, &loaded->source, loaded->title};
    return ends_find(&loaded->ends, &loaded->map, &request, &report->notes, error);
}

static PlanOptions plan_options(const LoadedMap *loaded)
{
    const Options *options = loaded->options;
    Method tuned = options->draws && options->show_search ? METHOD_TILES : METHOD_AUTO;
    return (PlanOptions){.rules = options->rules,
                         .held = loaded->keys,
                         .method = options->plain_astar ? METHOD_ASTAR : tuned,
                         .fallback = options_fallback(options),
                         .collect = loaded->collect,
                         .within = options->within,
                         .approximate = options->approximate,
                         .smooth = options->smooth,
                         .costs_only = options->format == FORMAT_TSV && !options->draws,
                         .no_waypoints = options->format != FORMAT_JSON && !options->smooth};
}

bool loaded_map_open_solver(LoadedMap *loaded, Error *error)
{
    const Options *options = loaded->options;
    const Ends *ends = &loaded->ends;
    EACH(Point, via, &loaded->vias)
        if (!ends_place(&loaded->map, *via, "via", via, error))
            return false;
    SolverOptions wanted = {.plan = plan_options(loaded),
                            .collects_all = loaded->collects_all,
                            .body = options->body,
                            .clearance = options->clearance,
                            .stays_inside = options->margin == MARGIN_WALLED &&
                                            ends->starts.count + ends->goals.count == 0,
                            .starts = ends->starts,
                            .goals = ends->goals,
                            .vias = loaded->vias};
    loaded->solver = solver_open(ends->confined ? ends->confined : &loaded->map, &wanted, error);
    return loaded->solver != NULL;
}

bool loaded_map_check_margin(const LoadedMap *loaded, Error *error)
{
    const Ends *ends = &loaded->ends;
    if (!ends->may_be_bypassed || ends->goals.count == 0)
        return true;
    Workspace *workspace = workspace_new();
    Route route = {0};
    bool ok = workspace != NULL;
    EACH(const Point, start, &ends->starts)
        ok = ok && solver_admit(loaded->solver, error) &&
             solver_route(loaded->solver, workspace, &(RouteQuestion){*start}, &route, error) &&
             ends_check_route(ends, &route, error);
    route_free(&route);
    workspace_free(workspace);
    return ok;
}

Picture *loaded_map_picture(const LoadedMap *loaded, const MapSource *source, Error *error)
{
    PictureOptions options = loaded->options->picture;
    options.walker = loaded->options->body.size;
    return picture_create(&loaded->map, source, loaded->title, &options, error);
}

bool report_picture(Report *report, const LoadedMap *loaded, Picture *picture, Error *error)
{
    const Atlas *atlas = loaded->map.atlas;
    const char *source = loaded->options->out_dir ? loaded->name : "-";
    bool encoded = true;
    if (loaded->options->out_dir && atlas_is_game(atlas)) {
        EACH(const MapPart, part, &atlas->parts) {
            map_input_describe(&(MapInput){part->path, part->mirrored_from}, &report->part_files);
            encoded = encoded &&
                      picture_encode(picture, part, part->path, &report->picture, error) &&
                      array_push(&report->part_ends, report->picture.count);
        }
    } else {
        encoded = picture_encode(picture, NULL, source, &report->picture, error);
    }
    picture_free(picture);
    encoded &= !report->part_files.failed;
    if (!encoded)
        report->picture.count = report->part_ends.count = report->part_files.count = 0;
    return encoded;
}

void report_bad_map(Report *report, const Session *session, const MapInput *input, Error *error)
{
    Result result = {.name = input->path,
                     .error = report_error(report, error, input_title(input->path))};
    Format format = session->options->format;
    if (format == FORMAT_JSON || format == FORMAT_TSV)
        write_result(&report->out, format, &result, &session->write);
}

bool loaded_map_run_single(Session *session, MapCommand *run)
{
    MapInput input = session_only_input(session);
    if (!folder_legends_find(&session->folder_legends, input.path, &input.legend))
        return false;
    LoadedMap loaded;
    Buffer bytes = {0};
    Error error = {0};
    bool read = loaded_map_load(&loaded, session, &input, &bytes, &session->report, &error);
    buffer_free(&bytes);
    if (!read || !run(session, &loaded, &error))
        report_bad_map(&session->report, session, &input, &error);
    loaded_map_free(&loaded);
    return session_emit(session, &session->report);
}
