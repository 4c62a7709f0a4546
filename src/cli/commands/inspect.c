// doorpath inspect: shows how a map is read.
#include "write/text/inspect.h"
#include "cli/commands/loaded_map.h"
#include "write/text/text_map.h"

#include <stdio.h>

// It is drawn from its tiles, not from its file, so that a misreading shows.
static bool draw_map(const LoadedMap *loaded, const Inspection *inspection, Report *report,
                     Error *error)
{
    static const MapSource NO_SOURCE;
    Picture *picture = loaded_map_picture(loaded, &NO_SOURCE, error);
    if (!picture)
        return false;
    char verdict[80];
    size_t maps = loaded->game.atlas.parts.count;
    if (maps > 0)
        (void)snprintf(verdict, sizeof verdict, "%zu map%s, read as %s", maps, plural(maps),
                       inspection->format);
    else
        (void)snprintf(verdict, sizeof verdict, "read as %s, %d by %d tiles", inspection->format,
                       loaded->map.width, loaded->map.height);
    picture_add_ends(picture, &loaded->ends.starts, &loaded->ends.goals);
    picture_set_verdict(picture, verdict);
    return report_picture(report, loaded, picture, error);
}

static void print_map(const LoadedMap *loaded, Buffer *out)
{
    TextMap view;
    if (!text_map_init_as_read(&view, &loaded->map, &loaded->source, out))
        return;
    EACH(const Point, start, &loaded->ends.starts)
        text_map_mark_end(&view, *start, HIGHLIGHT_START);
    EACH(const Point, goal, &loaded->ends.goals)
        text_map_mark_end(&view, *goal, HIGHLIGHT_GOAL);
    text_map_finish(&view, loaded->write.colour, out);
}

static bool show_map(LoadedMap *loaded, const Inspection *inspection, Report *report, Error *error)
{
    if (!loaded_map_find_ends(loaded, ENDS_IF_ANY, report, error))
        return false;
    char option[32];
    int value = MAX(inspection->tolerance, inspection->threshold);
    (void)snprintf(option, sizeof option, "--%s %d",
                   inspection->tolerance ? "tolerance" : "threshold", value);
    InspectedMap inspected = {loaded->name,         inspection,          &loaded->map,
                              &loaded->ends.starts, &loaded->ends.goals, value ? option : NULL};
    Format format = loaded->options->format;
    if (format == FORMAT_JSON)
        write_inspection_json(&report->out, &inspected);
    else if (format == FORMAT_ASCII)
        print_map(loaded, &report->out);
    else if (format == FORMAT_TEXT)
        write_inspection_legend(&report->out, &inspected);
    return !loaded->options->draws || draw_map(loaded, inspection, report, error);
}

bool command_inspect(Session *session)
{
    Inspection inspection = {0};
    MapInput input = session_only_input(session);
    input.inspection = &inspection;
    if (!folder_legends_find(&session->folder_legends, input.path, &input.legend))
        return false;
    Report *report = &session->report;
    LoadedMap loaded;
    Buffer bytes = {0};
    Error error = {0};
    if (loaded_map_load(&loaded, session, &input, &bytes, report, &error) &&
        show_map(&loaded, &inspection, report, &error))
        report->tally.results[REACHED]++;
    else
        report_bad_map(report, session, &input, &error);
    buffer_free(&bytes);
    loaded_map_free(&loaded);
    inspection_free(&inspection);
    return session_emit(session, report);
}
