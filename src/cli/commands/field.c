// doorpath field: the cost from every tile to the goal.
#include "write/text/field.h"
#include "cli/commands/loaded_map.h"

static bool draw_field(Session *session, const LoadedMap *loaded, const Field *field, Error *error)
{
    Picture *picture = picture_create(&loaded->map, &loaded->source, loaded->title,
                                      &loaded->options->picture, error);
    if (!picture)
        return false;
    picture_add_field(picture, field);
    picture_add_ends(picture, NULL, &loaded->ends.goals);
    return report_picture(&session->report, picture);
}

static bool show_field(Session *session, const LoadedMap *loaded, const Field *field, Error *error)
{
    Report *report = &session->report;
    if (session->options->format == FORMAT_PNG)
        return draw_field(session, loaded, field, error);
    if (session->options->format == FORMAT_ASCII) {
        write_field_ascii(&report->out, &loaded->map, &loaded->source, field, &loaded->write);
        return true;
    }
    // A row at a time, since the text is larger than the field.
    for (int y = 0; y < loaded->map.height; y++) {
        if (!session_emit(session, report))
            return false;
        write_field_csv_row(&report->out, &loaded->map, field, y);
    }
    return true;
}

static bool field_of_map(Session *session, LoadedMap *loaded, Error *error)
{
    const Options *options = loaded->options;
    if (!loaded_map_find_ends(loaded, ENDS_GIVEN, &session->report, error))
        return false;
    if (loaded->ends.goals.count == 0)
        return fail(error, ERROR_USAGE, "the map has no goal; mark one with G, or give --to X,Y");
    Field field = {0};
    bool shown = field_compute(&field, ends_map(&loaded->ends, &loaded->map), options->rules,
                               &loaded->keys, &loaded->ends.goals, options->within) &&
                 show_field(session, loaded, &field, error);
    session->report.tally.results[REACHED] += shown;
    field_free(&field);
    return shown;
}

bool command_field(Session *session)
{
    return loaded_map_run_single(session, field_of_map);
}
