#include "cli/commands/loaded_map.h"

#include "cli/files/projects.h"
#include "write/result.h"

#include <errno.h>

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
    const Map *map = &loaded->map;
    bool all = false;
    EACH(const char *, list, &loaded->options->collect) {
        if (strcmp(*list, "all") == 0)
            all = true;
        else if (!loaded_map_find_keys(loaded, "collect", *list, &loaded->collect, error))
            return false;
    }
    for (int i = 0; all && i < map->kind_count; i++)
        if (map->kinds[i].feature == KEY && !array_push(&loaded->collect, map->kinds[i].name))
            return false;
    return true;
}

bool loaded_map_refresh_names(LoadedMap *loaded, Error *error)
{
    loaded->keys.count = loaded->collect.count = 0;
    return hold_keys(loaded, false, NULL, error) && find_collected(loaded, error);
}

static bool merge_options(LoadedMap *loaded, const Session *session, const MapFile *file,
                          const Legend *header, Error *error)
{
    OptionLines sources[] = {file->folder_legend ? file->folder_legend->options : (OptionLines){0},
                             header->options, session->legend.options};
    if (sources[0].count + sources[1].count + sources[2].count == 0)
        return true;
    loaded->own_options = memory_zeroed(1, sizeof *loaded->own_options);
    if (!loaded->own_options ||
        !map_options_init(loaded->own_options, session->options, sources, LENGTH(sources), error))
        return false;
    loaded->options = &loaded->own_options->options;
    loaded->write.notation = loaded->options->notation;
    return true;
}

static bool read_file(LoadedMap *loaded, const Session *session, const MapFile *file,
                      const char *level, Notes *notes, Error *error)
{
    Legend header = {0};
    bool merged = legend_read_header_options(&header, file->bytes, file->name) &&
                  merge_options(loaded, session, file, &header, error);
    legend_free(&header);
    if (!merged)
        return false;
    const Options *options = loaded->options;
    ReadOptions read = options->read;
    read.level = level ? level : read.level;
    // A parsed project has no bytes to tell its kind from, and either editor's name will do.
    read.format = file->project ? "ldtk" : read.format;
    read.legend = &session->legend;
    read.keep_look = options->format == FORMAT_ASCII || options->draws;
    return map_read(&loaded->map, &loaded->source, file, &read, notes, error);
}

static bool read_input(LoadedMap *loaded, const Session *session, const MapInput *input,
                       Buffer *bytes, Notes *notes, Error *error)
{
    if (input->failure)
        return input->failure == ENOMEM
                   ? memory_fail()
                   : fail(error, ERROR_SYSTEM, "cannot list this folder: %s; check its permissions",
                          strerror(input->failure));
    if (input->legend && input->legend->bad) {
        *error = input->legend->error;
        return false;
    }
    char path[PATH_MAX];
    const char *part = input->project ? NULL : projects_split_name(input, path);
    bytes->count = 0;
    if (!input->bytes.data && !input->project && !input_read(path, bytes, error))
        return false;
    MapFile file = {.bytes = input->bytes.data ? input->bytes : buffer_span(bytes),
                    .name = loaded->title,
                    .folder_legend = input->legend ? &input->legend->legend : NULL,
                    .path = input->project || path_is_dash(path) ? NULL : path,
                    .project = input->project,
                    .part = input->part,
                    .inspection = input->inspection};
    return read_file(loaded, session, &file, part, notes, error);
}

bool loaded_map_load(LoadedMap *loaded, const Session *session, const MapInput *input,
                     Buffer *bytes, Report *report, Error *error)
{
    *loaded = (LoadedMap){.name = input->path,
                          .title = input_title(input->path),
                          .options = session->options,
                          .write = session->write};
    double started = clock_seconds();
    size_t noted = report->notes.count;
    bool read = read_input(loaded, session, input, bytes, &report->notes, error) &&
                report_copy_notes(report, noted, &loaded->notes);
    report->tally.reading += clock_seconds() - started;
    report->tally.maps++;
    if (!read || !hold_keys(loaded, session->one_map, &report->notes, error))
        return false;
    return find_collected(loaded, error);
}

void loaded_map_free(LoadedMap *loaded)
{
    ends_free(&loaded->ends);
    map_free(&loaded->map);
    array_free(&loaded->keys);
    array_free(&loaded->collect);
    map_source_free(&loaded->source);
    buffer_free(&loaded->notes);
    if (loaded->own_options)
        map_options_free(loaded->own_options);
    free(loaded->own_options);
}

bool loaded_map_find_ends(LoadedMap *loaded, EndsNeed need, Report *report, Error *error)
{
    const Options *options = loaded->options;
    if (need == ENDS_REQUIRED && options->collect.count > 0)
        need = ENDS_START;
    EndsRequest request = {&options->from,  &options->to,    need,
                           options->margin, &loaded->source, loaded->title};
    return ends_find(&loaded->ends, &loaded->map, &request, &report->notes, error);
}

bool report_picture(Report *report, Picture *picture)
{
    bool encoded = picture_encode(picture, &report->picture);
    picture_free(picture);
    if (!encoded)
        report->picture.count = 0;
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
    MapInput input = {.path = session->options->operands.items[0], .is_operand = true};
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
