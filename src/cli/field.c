// doorpath field: the cost from every tile to the goal.
#include "write/field.h"
#include "cli/world.h"

static bool draw_field(Session *session, const World *world, const Field *field, Error *error)
{
    Picture *picture = picture_new(&world->map, session->options->scale, error);
    if (!picture)
        return false;
    picture_add_field(picture, field);
    picture_add_ends(picture, NULL, &world->ends.goals);
    return report_picture(&session->report, picture);
}

static bool show_field(Session *session, const World *world, const Field *field, Error *error)
{
    Report *report = &session->report;
    if (session->options->format == FORMAT_PNG)
        return draw_field(session, world, field, error);
    if (session->options->format == FORMAT_ASCII) {
        write_field_ascii(&report->out, &world->map, field, &session->write);
        return true;
    }
    // A row at a time, since the text is larger than the field.
    for (int y = 0; y < world->map.height; y++) {
        if (!session_emit(session, report))
            return false;
        write_field_csv_row(&report->out, &world->map, field, y);
    }
    return true;
}

static bool flood_world(Session *session, World *world, Error *error)
{
    const Options *options = session->options;
    if (!ends_given(&world->ends, &world->map, &options->from, &options->to, error))
        return false;
    if (world->ends.goals.count == 0)
        return fail(error, "the map has no goal; mark one with G, or give --to X,Y");
    Field field = {0};
    bool shown = field_init(&field, &world->map, options->rules, world->held, &world->ends.goals) &&
                 show_field(session, world, &field, error);
    session->report.tally.results[REACHED] += shown;
    field_free(&field);
    return shown;
}

bool run_field(Session *session)
{
    return play_only_world(session, flood_world);
}
