// doorpath field: the cost from every tile to the goal.
#include "write/field.h"
#include "cli/level.h"

static bool draw_field(Session *session, const Level *level, const Field *field, Error *error)
{
    Picture *picture = picture_new(&level->map, session->options->scale, error);
    if (!picture)
        return false;
    picture_add_field(picture, field);
    picture_add_ends(picture, NULL, &level->ends.goals);
    return report_picture(&session->report, picture);
}

static bool show_field(Session *session, const Level *level, const Field *field, Error *error)
{
    Report *report = &session->report;
    if (session->options->format == FORMAT_PNG)
        return draw_field(session, level, field, error);
    if (session->options->format == FORMAT_ASCII) {
        write_field_ascii(&report->out, &level->map, field, &session->write);
        return true;
    }
    // A row at a time, since the text is larger than the field.
    for (int y = 0; y < level->map.height; y++) {
        if (!session_emit(session, report))
            return false;
        write_field_csv_row(&report->out, &level->map, field, y);
    }
    return true;
}

static bool flood_level(Session *session, Level *level, Error *error)
{
    const Options *options = session->options;
    if (!ends_given(&level->ends, &level->map, &options->from, &options->to, error))
        return false;
    if (level->ends.goals.count == 0)
        return fail(error, "the map has no goal; mark one with G, or give --to X,Y");
    Field field = {0};
    bool shown = field_init(&field, &level->map, options->rules, level->held, &level->ends.goals) &&
                 show_field(session, level, &field, error);
    session->report.tally.results[REACHED] += shown;
    field_free(&field);
    return shown;
}

bool run_field(Session *session)
{
    return play_only_level(session, flood_level);
}
