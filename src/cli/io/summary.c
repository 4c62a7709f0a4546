#include "cli/io/summary.h"

static void note_misleading_name(const Session *session, Notes *notes)
{
    static const struct {
        const char *extensions;
        Format format;
    } PROMISES[] = {{".csv", FORMAT_CSV},
                    {".tsv", FORMAT_TSV},
                    {".png", FORMAT_PNG},
                    {".json .jsonl", FORMAT_JSON}};
    const Options *options = session->options;
    Place place = {.file = options->output};
    for (size_t i = 0; i < LENGTH(PROMISES); i++) {
        if (!path_has_extension(options->output, PROMISES[i].extensions) ||
            options->format == PROMISES[i].format)
            continue;
        bool has_table =
            PROMISES[i].format == FORMAT_CSV && options->command->formats >> FORMAT_TSV & 1;
        note_at(notes, place, "this holds the %s format, not %s; %s", format_name(options->format),
                format_name(PROMISES[i].format),
                has_table ? "for a spreadsheet, end the name in .tsv" : "give it another name");
    }
    bool has_lines =
        tally_results(&session->tally) > 1 || options->command == &COMMANDS[COMMAND_CHASE];
    if (has_lines && options->format == FORMAT_JSON && path_has_extension(options->output, ".json"))
        note_at(notes, place,
                "this holds one JSON object per line, not one document; end the name "
                "in .jsonl, or join the lines with jq -s");
}

static void add_closing_notes(Session *session)
{
    const Options *options = session->options;
    const Destination *destination = &session->destination;
    Notes *notes = &session->report.notes;
    buffer_add(notes, session->closing_notes.items, session->closing_notes.count);
    notes->failed |= session->closing_notes.failed;
    if (options->output && session_keeps_output(session))
        note_misleading_name(session, notes);
    if (options->out_dir && options->draws && !options->quiet)
        notes->failed |= !out_dir_note_stale(&destination->folder, &destination->inputs, notes);
    report_take_notes(&session->report);
}

static void describe_results(Buffer *line, const Session *session)
{
    const Tally *tally = &session->tally;
    size_t count = tally_results(tally);
    buffer_printf(line, "%zu result%s", count, plural(count));
    const char *separator = ":";
    for (int status = 0; status < STATUS_COUNT; status++) {
        if (tally->results[status] == 0)
            continue;
        buffer_printf(line, "%s %zu %s", separator, tally->results[status],
                      session->options->command->outcomes[status]);
        separator = ",";
    }
    if (tally->changes > 0)
        buffer_printf(line, "%s %zu done", separator, tally->changes);
}

void summary_print(Session *session)
{
    const Options *options = session->options;
    const Tally *tally = &session->tally;
    Report *report = &session->report;
    add_closing_notes(session);
    report->quiet = options->quiet && !options->stats;
    if (options->stats || (session->counts_results && tally_results(tally) > 1)) {
        describe_results(&report->notes, session);
        buffer_char(&report->notes, '\0');
    }
    if (options->stats) {
        note_at(&report->notes, (Place){0}, "%zu map%s read in %.3f ms", tally->maps,
                plural(tally->maps), tally->reading * 1e3);
        note_at(&report->notes, (Place){0}, "%llu nodes expanded; %.3f ms in all, with --jobs %zu",
                (unsigned long long)tally->work, (clock_seconds() - session->started) * 1e3,
                session->jobs);
    }
    session_emit(session, report);
}
