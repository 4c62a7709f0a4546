#include "cli/world.h"

#include "write/result.h"

#include <errno.h>

// Among many maps it is no surprise that some lack a name.
static void hold_keys(World *world, const Session *session, Notes *notes)
{
    EACH(const char *, list, &session->options->keys) {
        Span rest = span_of(*list);
        for (Span name; (name = span_next_word(&rest, ", ")).size > 0;) {
            KeySet key = map_find_key(&world->map, name);
            world->held |= key;
            if (!key && session->one_map)
                note_at(notes, (Place){.file = world->title},
                        "no key or lock here is named '%.*s'; check --keys (those with no name "
                        "are called plain)",
                        SPAN_SHOWN(name));
        }
    }
}

static bool read_source(World *world, const Session *session, const Source *source, Buffer *bytes,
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
                    .name = world->title,
                    .folder_legend = source->legend ? &source->legend->legend : NULL};
    return map_read(&world->map, &file, &session->read, notes, error);
}

bool world_load(World *world, const Session *session, const Source *source, Buffer *bytes,
                Report *report, Error *error)
{
    *world = (World){.name = source->path, .title = input_title(source->path)};
    double started = seconds_now();
    bool loaded = read_source(world, session, source, bytes, &report->notes, error);
    report->tally.reading += seconds_now() - started;
    report->tally.maps++;
    if (loaded)
        hold_keys(world, session, &report->notes);
    return loaded;
}

void world_free(World *world)
{
    ends_free(&world->ends);
    map_free(&world->map);
}

bool world_require_ends(World *world, const Options *options, Report *report, Error *error)
{
    return ends_required(&world->ends, &world->map, &options->from, &options->to, &report->notes,
                         world->title, error);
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

bool play_only_world(Session *session, WorldPlay *play)
{
    Source source = {.path = session->options->operands.items[0]};
    if (!folder_legends_find(&session->folder_legends, source.path, &source.legend))
        return false;
    World world;
    Buffer bytes = {0};
    Error error = {0};
    bool loaded = world_load(&world, session, &source, &bytes, &session->report, &error);
    buffer_free(&bytes);
    if (!loaded || !play(session, &world, &error))
        report_bad_map(&session->report, session, &source, &error);
    world_free(&world);
    return session_emit(session, &session->report);
}
