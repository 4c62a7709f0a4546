#include "cli/commands/map_reader.h"

#include "cli/files/projects.h"

#include <errno.h>
#include <stdatomic.h>

// One file, or one of a project's maps, on its way to a Map.
typedef struct {
    const Session *session;
    MapInput input;
    Map *map;
    MapSource *source;
    Exits *exits;
    Notes *notes;
    Legend header; // only its options
    MapOptions *options;
} Reader;

static bool merge_options(MapOptions **merged, const Session *session, const OptionLines *sources,
                          size_t count, Error *error)
{
    size_t lines = 0;
    for (size_t i = 0; i < count; i++)
        lines += sources[i].count;
    if (lines == 0)
        return true;
    *merged = memory_zeroed(1, sizeof **merged);
    return *merged && map_options_init(*merged, session->options, sources, count, error);
}

static OptionLines options_of(const FolderLegend *legend)
{
    return legend ? legend->legend.options : (OptionLines){0};
}

static bool read_file(Reader *reader, const MapFile *file, const char *level, Error *error)
{
    const Session *session = reader->session;
    if (!legend_read_header_options(&reader->header, file->bytes, file->name))
        return false;
    OptionLines sources[] = {options_of(reader->input.legend), reader->header.options,
                             session->legend.options};
    if (!merge_options(&reader->options, session, sources, LENGTH(sources), error))
        return false;
    const Options *options = reader->options ? &reader->options->options : session->options;
    ReadOptions read = options->read;
    read.level = level ? level : read.level;
    // A parsed project has no bytes to tell its kind from.
    read.format = file->project ? project_format(file->project) : read.format;
    read.legend = &session->legend;
    read.keep_look = options->format == FORMAT_ASCII || options->draws;
    read.starts = &options->from;
    read.goals = &options->to;
    read.has_queries = options->queries != NULL;
    return map_read(reader->map, reader->source, file, &read, reader->notes, error);
}

static bool read_input(Reader *reader, Buffer *bytes, Error *error)
{
    const MapInput *input = &reader->input;
    if (input->failure)
        return input->failure != ENOMEM &&
               fail(error, ERROR_SYSTEM, "cannot list this folder: %s; check its permissions",
                    strerror(input->failure));
    if (input->legend && input->legend->bad) {
        *error = input->legend->error;
        return false;
    }
    char path[PATH_BYTES];
    const char *part = input->project ? NULL : projects_split_name(input, path);
    bytes->count = 0;
    if (!input->bytes.data && !input->project && !input_read(path, bytes, error))
        return false;
    MapFile file = {.bytes = input->bytes.data ? input->bytes : buffer_span(bytes),
                    .name = input_title(input->path),
                    .folder_legend = input->legend ? &input->legend->legend : NULL,
                    .path = input->project || path_is_dash(path) ? NULL : path,
                    .project = input->project,
                    .part = input->part,
                    .inspection = input->inspection,
                    .exits = reader->exits};
    return read_file(reader, &file, part, error);
}

static bool read_alone(ReadTarget target, const Session *session, const MapInput *input,
                       Buffer *bytes, Notes *notes, Error *error)
{
    char file[PATH_BYTES];
    const char *inner = projects_find_file(input, file);
    char name[PATH_BYTES];
    Exits exits = {.map_name = inner ? inner : path_stem(file, name)};
    Reader reader = {session, *input, target.map, target.source, &exits, notes};
    bool read = read_input(&reader, bytes, error);
    *target.options = reader.options;
    legend_free(&reader.header);
    if (read && exits.list.count > 0)
        read = game_add(target.game, input_title(input->path), file, inner) &&
               game_open(target.game) &&
               game_join_alone(target.game, target.map, target.source, &exits, notes, error);
    exits_clear(&exits);
    return read;
}

// A file of a game at first, and then a map.
typedef struct {
    Reader reader;
    char *path;
    Project *project; // of a file that may hold several maps
    Inspection inspection;
    Notes notes;
    bool failed;
    Error error;
} Member;
typedef ARRAY(Member) Members;

typedef struct {
    const Session *session;
    Game *game;
    FolderLegends legends;
    const FolderLegend *only; // if not NULL, the game is the maps that this serves
    Members files;
    Members maps;
} GameReader;

typedef struct {
    Members *members;
    bool (*run)(Member *member, Buffer *bytes);
    atomic_size_t next;
} Crew;

static void *work(void *context)
{
    Crew *crew = context;
    Buffer bytes = {0};
    for (size_t i; (i = crew->next++) < crew->members->count;)
        crew->members->items[i].failed = !crew->run(&crew->members->items[i], &bytes);
    buffer_free(&bytes);
    return NULL;
}

// The first failure is the Error, and any others are notes.
static bool run_all(Crew crew, size_t jobs, Notes *notes, Error *error)
{
    enum { MOST_THREADS = 64 };
    Thread threads[MOST_THREADS];
    size_t started = 0;
    while (started + 1 < MIN(MIN(jobs, MOST_THREADS), crew.members->count) &&
           thread_start(&threads[started], work, &crew))
        started++;
    (void)work(&crew);
    while (started > 0)
        thread_join(threads[--started]);

    bool ok = true;
    EACH(Member, member, crew.members) {
        buffer_add(notes, member->notes.items, member->notes.count);
        notes->failed |= member->notes.failed;
        if (!member->failed)
            continue;
        const char *message =
            error_finish(&member->error, (Place){.file = input_title(member->path)});
        if (ok)
            *error = member->error;
        else
            note_at(notes, (Place){0}, "%s", message);
        ok = false;
    }
    return ok;
}

static bool add_member(Members *members, const Session *session, MapInput input)
{
    if (!array_push(members, (Member){.path = span_copy(span_of(input.path))}))
        return false;
    input.path = array_last(members).path;
    array_last(members).reader = (Reader){session, input};
    return input.path != NULL;
}

static bool add_file(void *context, MapInput *input)
{
    GameReader *reader = context;
    if (!folder_legends_find(&reader->legends, input->path, &input->legend))
        return false;
    bool belongs = !reader->only ||
                   (input->legend &&
                    memcmp(&input->legend->identity, &reader->only->identity, sizeof(Pair)) == 0);
    return !belongs || add_member(&reader->files, reader->session, *input);
}

static bool open_project(Member *file, Buffer *bytes)
{
    (void)bytes;
    MapInput *input = &file->reader.input;
    const Options *options = file->reader.session->options;
    if (!projects_may_hold_many(input, options))
        return true;
    bool opened = projects_open(&file->project, input, options, &file->error);
    input->project = file->project;
    return opened;
}

static bool add_map(GameReader *reader, MapInput input)
{
    char file[PATH_BYTES];
    const char *inner = projects_find_file(&input, file);
    size_t known = reader->game->atlas.parts.count;
    return game_add(reader->game, input.path, file, inner) &&
           (reader->game->atlas.parts.count == known ||
            add_member(&reader->maps, reader->session, input));
}

// With `group`, only those of a project's maps that refer to that one.
static bool add_maps_of(GameReader *reader, MapInput input, const size_t *group)
{
    if (!input.project || project_map_count(input.project) == 1)
        return add_map(reader, input);
    const char *file = input.path;
    Buffer path = {0};
    bool added = true;
    input.is_operand = false;
    for (input.part = 0; added && input.part < project_map_count(input.project); input.part++) {
        if (group && project_map_group(input.project, input.part) != *group)
            continue;
        input.path = projects_name_part(&path, file, input.project, input.part);
        added = !path.failed && add_map(reader, input);
    }
    buffer_free(&path);
    return added;
}

static bool list_maps(GameReader *reader, const MapInput *input, Notes *notes, Error *error)
{
    const Session *session = reader->session;
    if (input->project) {
        char file[PATH_BYTES];
        MapInput whole = *input;
        (void)projects_find_file(input, file);
        whole.path = file;
        whole.is_game = false;
        return add_maps_of(reader, whole, &input->part);
    }
    reader->only = input->is_operand ? NULL : input->legend;
    MapListing listing = {session->options, session->destination.outputs, add_file, reader,
                          reader->only ? NULL : notes};
    if (!map_inputs_visit(&listing) ||
        !run_all((Crew){&reader->files, open_project}, session->jobs, notes, error))
        return false;
    EACH(const Member, file, &reader->files)
        if (!add_maps_of(reader, file->reader.input, NULL))
            return false;
    return reader->maps.count > 0 || map_inputs_fail_without_maps(session->options, error);
}

static bool read_member(Member *map, Buffer *bytes)
{
    return read_input(&map->reader, bytes, &map->error);
}

static bool read_maps(GameReader *reader, Inspection *inspection, Notes *notes, Error *error)
{
    Game *game = reader->game;
    for (size_t i = 0; i < reader->maps.count; i++) {
        Member *member = &reader->maps.items[i];
        member->reader.input.inspection = inspection ? &member->inspection : NULL;
        member->reader.map = &game->maps[i];
        member->reader.source = &game->atlas.parts.items[i].source;
        member->reader.exits = &game->exits[i];
        member->reader.notes = &member->notes;
        game->atlas.parts.items[i].mirrored_from = member->reader.input.mirrored_from;
    }
    bool read = run_all((Crew){&reader->maps, read_member}, reader->session->jobs, notes, error);
    EACH(const Member, member, &reader->maps)
        read = read && (!inspection || inspection_merge(inspection, &member->inspection));
    return read;
}

// The options for the game as a whole: those of its folders, then its headers, then --legend.
static bool merge_game_options(const GameReader *reader, MapOptions **merged, Error *error)
{
    ARRAY(OptionLines) sources = {0};
    bool ok = true;
    const FolderLegend *last = NULL;
    EACH(const Member, map, &reader->maps) {
        if (map->reader.input.legend != last)
            ok = ok && array_push(&sources, options_of(map->reader.input.legend));
        last = map->reader.input.legend;
    }
    EACH(const Member, map, &reader->maps)
        ok = ok && array_push(&sources, map->reader.header.options);
    ok = ok && array_push(&sources, reader->session->legend.options) &&
         merge_options(merged, reader->session, sources.items, sources.count, error);
    free(sources.items);
    return ok;
}

static void free_members(Members *members)
{
    EACH(Member, member, members) {
        legend_free(&member->reader.header);
        map_options_free(member->reader.options);
        free(member->path);
        project_free(member->project);
        inspection_free(&member->inspection);
        buffer_free(&member->notes);
    }
    free(members->items);
}

// The starts that are marked do not matter if others are given, and an inspection goes on.
static bool check_starts(ReadTarget target, const Session *session, const MapInput *input,
                         Notes *notes, Error *error)
{
    const Options *options = *target.options ? &(*target.options)->options : session->options;
    if (options->from.count > 0 || options->queries || game_check_starts(target.map, error))
        return true;
    if (!input->inspection)
        return false;
    note_at(notes, (Place){0}, "%s", error->text);
    *error = (Error){0};
    target.map->starts.count = 0;
    return true;
}

static bool read_game(ReadTarget target, const Session *session, const MapInput *input,
                      Report *report, Error *error)
{
    GameReader reader = {session, target.game, .legends.operands = &session->options->operands};
    bool read = list_maps(&reader, input, &report->notes, error) && game_open(target.game) &&
                read_maps(&reader, input->inspection, &report->notes, error) &&
                merge_game_options(&reader, target.options, error) &&
                game_join(target.game, target.map, error) &&
                check_starts(target, session, input, &report->notes, error);
    target.source->taken_as_is = true;
    report->tally.maps += reader.maps.count;
    game_free_pieces(target.game); // their finders may point into the projects
    free_members(&reader.maps);
    free_members(&reader.files);
    folder_legends_free(&reader.legends);
    return read;
}

static bool read_opened(ReadTarget target, const Session *session, const MapInput *input,
                        Buffer *bytes, Report *report, Error *error)
{
    if (input->is_game)
        return read_game(target, session, input, report, error);
    report->tally.maps++;
    return read_alone(target, session, input, bytes, &report->notes, error);
}

bool map_reader_read(ReadTarget target, const Session *session, const MapInput *input,
                     Buffer *bytes, Report *report, Error *error)
{
    // An LDtk project whose maps all refer to each other is a game, if the command can take one.
    MapInput opened = *input;
    Project *project = NULL;
    char file[PATH_BYTES];
    (void)projects_split_name(input, file);
    if (!input->project && !input->is_game && session->options->command->joins &&
        path_has_extension(file, ".ldtk") && projects_may_hold_many(input, session->options) &&
        !projects_open_result(&project, input, session->options, error))
        return false;
    if (project && project_group_size(project, 0) == project_map_count(project)) {
        opened.project = project;
        opened.is_game = project_map_count(project) > 1;
    } else {
        project_free(project);
        project = NULL;
    }
    bool read = read_opened(target, session, &opened, bytes, report, error);
    project_free(project);
    return read;
}
