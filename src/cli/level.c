#include "cli/level.h"

#include "write/result.h"

#include <errno.h>

// Among many maps it is no surprise that some lack a name.
static void hold_keys(Level *level, const Session *session, Notes *notes)
{
    EACH(const char *, list, &session->options->keys) {
        Span rest = span_of(*list);
        for (Span name; (name = span_next_word(&rest, ", ")).size > 0;) {
            KeySet key = map_find_key(&level->map, name);
            level->held |= key;
            if (!key && session->one_map)
                note_at(notes, (Place){.file = level->title},
                        "no key or lock here is named '%.*s'; check --keys (those with no name "
                        "are called plain)",
                        SPAN_SHOWN(name));
        }
    }
}

static bool read_source(Level *level, const Session *session, const Source *source, Buffer *bytes,
                        Notes *notes, Error *error)
{
    if (source->failure)
        return source->failure != ENOMEM &&
               fail(error, "cannot list this folder: %s; check its rights",
                    strerror(source->failure));
    if (source->legend && source->legend->bad) {
        *error = source->legend->error;
        return false;
    }
    if (!source->bytes.data && !input_read(source->path, bytes, error))
        return false;
    MapFile file = {.bytes = source->bytes.data ? source->bytes : buffer_span(bytes),
                    .name = level->title,
                    .folder_legend = source->legend ? &source->legend->legend : NULL};
    return map_read(&level->map, &file, &session->read, notes, error);
}

bool level_load(Level *level, const Session *session, const Source *source, Buffer *bytes,
                Report *report, Error *error)
{
    *level = (Level){.name = source->path, .title = input_title(source->path)};
    double started = seconds_now();
    bool loaded = read_source(level, session, source, bytes, &report->notes, error);
    report->tally.reading += seconds_now() - started;
    report->tally.maps++;
    if (loaded)
        hold_keys(level, session, &report->notes);
    return loaded;
}

void level_free(Level *level)
{
    ends_free(&level->ends);
    map_free(&level->map);
}

bool level_require_ends(Level *level, const Options *options, Report *report, Error *error)
{
    return ends_required(&level->ends, &level->map, &options->from, &options->to, &report->notes,
                         level->title, error);
}

bool report_picture(Report *report, Picture *picture)
{
    bool encoded = picture_encode(picture, &report->out);
    picture_free(picture);
    if (!encoded)
        report->out.count = 0;
    return encoded;
}

void report_bad_map(Report *report, const Session *session, const Source *source, Error *error)
{
    Result result = {.name = source->path,
                     .error = report_error(report, error, input_title(source->path))};
    Format format = session->options->format;
    if (format == FORMAT_JSON || format == FORMAT_TSV)
        write_result(&report->out, format, &result, &session->write);
}

bool play_only_level(Session *session, LevelPlay *play)
{
    Source source = {.path = session->options->operands.items[0]};
    if (!folder_legends_find(&session->folder_legends, source.path, &source.legend))
        return false;
    Level level;
    Buffer bytes = {0};
    Error error = {0};
    bool loaded = level_load(&level, session, &source, &bytes, &session->report, &error);
    buffer_free(&bytes);
    if (!loaded || !play(session, &level, &error))
        report_bad_map(&session->report, session, &source, &error);
    level_free(&level);
    return session_emit(session, &session->report);
}
