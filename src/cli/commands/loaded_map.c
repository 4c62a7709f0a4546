#include "cli/commands/loaded_map.h"

#include "write/result.h"

#include <errno.h>

// Among many maps it is no surprise that some lack a name.
static bool hold_keys(LoadedMap *loaded, const Session *session, Notes *notes)
{
    EACH(const char *, list, &loaded->options->keys) {
        Span rest = span_of(*list);
        for (Span name; (name = span_next_word(&rest, ", ")).size > 0;) {
            Name key = map_find_name(&loaded->map, name);
            if (key && !array_push(&loaded->keys, key))
                return false;
            if (!key && session->one_map)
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

static bool read_source(LoadedMap *loaded, const Session *session, const MapInput *source,
                        Buffer *bytes, Notes *notes, Error *error)
{
    if (source->failure)
        return source->failure == ENOMEM
                   ? memory_fail()
                   : fail(error, ERROR_SYSTEM, "cannot list this folder: %s; check its rights",
                          strerror(source->failure));
    if (source->legend && source->legend->bad) {
        *error = source->legend->error;
        return false;
    }
    if (!source->bytes.data && !input_read(source->path, bytes, error))
        return false;
    MapFile file = {.bytes = source->bytes.data ? source->bytes : buffer_span(bytes),
                    .name = loaded->title,
                    .folder_legend = source->legend ? &source->legend->legend : NULL};
    return map_read(&loaded->map, &loaded->source, &file, &session->read, notes, error);
}

bool loaded_map_load(LoadedMap *loaded, const Session *session, const MapInput *source,
                     Buffer *bytes, Report *report, Error *error)
{
    *loaded = (LoadedMap){.name = source->path,
                          .title = input_title(source->path),
                          .options = session->options,
                          .write = session->write};
    double started = clock_seconds();
    bool read = read_source(loaded, session, source, bytes, &report->notes, error);
    report->tally.reading += clock_seconds() - started;
    report->tally.maps++;
    if (!read || !hold_keys(loaded, session, &report->notes))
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
}

bool loaded_map_require_ends(LoadedMap *loaded, const Options *options, Report *report,
                             Error *error)
{
    return ends_required(&loaded->ends, &loaded->map, &options->from, &options->to, &report->notes,
                         loaded->title, error);
}

bool report_picture(Report *report, Picture *picture)
{
    bool encoded = picture_encode(picture, &report->out);
    picture_free(picture);
    if (!encoded)
        report->out.count = 0;
    return encoded;
}

void report_bad_map(Report *report, const Session *session, const MapInput *source, Error *error)
{
    Result result = {.name = source->path,
                     .error = report_error(report, error, input_title(source->path))};
    Format format = session->options->format;
    if (format == FORMAT_JSON || format == FORMAT_TSV)
        write_result(&report->out, format, &result, &session->write);
}

bool loaded_map_run_single(Session *session, MapCommand *run)
{
    MapInput source = {.path = session->options->operands.items[0]};
    if (!folder_legends_find(&session->folder_legends, source.path, &source.legend))
        return false;
    LoadedMap loaded;
    Buffer bytes = {0};
    Error error = {0};
    bool read = loaded_map_load(&loaded, session, &source, &bytes, &session->report, &error);
    buffer_free(&bytes);
    if (!read || !run(session, &loaded, &error))
        report_bad_map(&session->report, session, &source, &error);
    loaded_map_free(&loaded);
    return session_emit(session, &session->report);
}
