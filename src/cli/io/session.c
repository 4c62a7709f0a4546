#include "cli/io/session.h"

#include "cli/files/projects.h"
#include "cli/options/remedy.h"

#include <errno.h>
#include <stdio.h>

// In seconds.
static const double LONGEST_HELD_BACK = 0.05;
static const double LONG_RUN = 0.5;
static const double PROGRESS_PERIOD = 0.1;

static bool wants_colour(const Session *session)
{
    if (session->options->color != COLOR_AUTO)
        return session->options->color == COLOR_ALWAYS;
    const char *refusal = getenv("NO_COLOR");
    return session->destination.is_terminal && !(refusal && refusal[0]) &&
           !system_terminal_is_dumb();
}

bool session_expect_many(Session *session)
{
    const Options *options = session->options;
    session->one_map = false;
    session->counts_results = true;
    session->write.name_maps |= !options_split_results(options);
    return options->format != FORMAT_PNG || options->out_dir;
}

// A legend's --join leaves a lone map alone, or all its portals would be broken.
static bool find_whether_joined(Session *session)
{
    const Options *options = session->options;
    MapInput first = {.path = options->operands.items[0], .is_operand = true};
    session->joins = options->join;
    if (!options->command->joins || (session->one_map && !projects_may_hold_many(&first, options)))
        return true;
    // A folder's legend speaks for the whole run only if it serves every operand.
    bool is_shared = true;
    EACH(const char *, path, &options->operands) {
        const FolderLegend *legend;
        if (!(path_is_folder(*path) ? folder_legends_find_inside : folder_legends_find)(
                &session->folder_legends, *path, &legend))
            return false;
        first.legend = first.legend ? first.legend : legend;
        is_shared &= legend && legend == first.legend;
    }
    session->joins |= legend_find_join(&session->legend) ||
                      (is_shared && legend_find_join(&first.legend->legend));
    return true;
}

MapInput session_only_input(const Session *session)
{
    const Strings *operands = &session->options->operands;
    return (MapInput){.path = operands->count > 1 ? "game" : operands->items[0],
                      .is_operand = true,
                      .is_game = session->joins};
}

static bool check_takes_many(const Options *options, Error *error)
{
    if (options->command->takes_many && !options->queries)
        return true;
    const char *taker = options->queries ? "--queries" : options->command->name;
    const char *or_join = options->command->joins ? ", or make one game of them with --join" : "";
    if (options->operands.count > 1)
        return fail(error, ERROR_USAGE, "%s takes one map, not %zu; run it once for each%s", taker,
                    options->operands.count, or_join);
    return fail_at(error, ERROR_USAGE, (Place){.file = options->operands.items[0]},
                   "this is a folder, and %s takes one map; name a file in it%s", taker, or_join);
}

bool session_open(Session *session, const Options *options, Console *console, Error *error)
{
    double now = clock_seconds();
    *session = (Session){
        .options = options,
        .jobs = options->jobs ? (size_t)options->jobs : system_processors(),
        .one_map = options->operands.count == 1 && !path_is_folder(options->operands.items[0]),
        .write = {.notation = options->notation,
                  .name_maps = options->with_name,
                  .with_name = options->with_name,
                  .no_header = options->no_header},
        .console = console,
        .folder_legends.operands = &options->operands,
        .report.quiet = options->quiet,
        .started = now,
        .flushed = now,
    };

    if (!legends_gather(&session->legend, options, error) || !find_whether_joined(session))
        return false;
    session->one_map |= session->joins;
    if (!session->one_map && !check_takes_many(options, error))
        return false;
    if (!session->one_map && !session_expect_many(session))
        return fail(error, ERROR_USAGE,
                    "a picture holds one map; for a picture of each, give --out-dir DIR");
    if (!destination_init(&session->destination, options, &session->write, &session->folder_legends,
                          error))
        return false;
    session->write.colour = wants_colour(session);
    return true;
}

bool session_stop(Session *session, Error *error)
{
    Destination *destination = &session->destination;
    console_hide_progress(session->console);
    if (destination->is_open && destination->is_console)
        output_flush(&destination->output);
    // A reader that has left, as head does, wants to hear no more.
    if (!session->stopped && destination->output.failure != EPIPE)
        console_error(session->console, error);
    session->stopped = true;
    return false;
}

static bool end_output(Session *session, bool keep)
{
    Error error = {0};
    return destination_end(&session->destination, keep, &error) || session_stop(session, &error);
}

static bool is_running(Session *session)
{
    if (session->destination.is_open && session->destination.output.failure)
        end_output(session, false);
    return !session->stopped;
}

bool session_flush(Session *session)
{
    if (session->destination.is_open)
        output_flush(&session->destination.output);
    console_flush(session->console);
    session->flushed = clock_seconds();
    return is_running(session);
}

static bool write_own_results(Session *session, const Report *report, Error *error)
{
    if (report->out.count == 0 && report->tally.results[FAILED] > 0)
        return true;
    Destination *destination = &session->destination;
    bool begun = destination_begin(destination, report->file.items, error);
    if (begun)
        output_write(&destination->output, buffer_span(&report->out));
    return destination_end(destination, begun, error) && begun;
}

static bool write_own_pictures(Session *session, Report *report, const char *file, Error *error)
{
    size_t parts = report->part_ends.count;
    file = parts ? report->part_files.items : file;
    for (size_t i = 0, start = 0; i < MAX(parts, 1); i++) {
        size_t end = parts ? report->part_ends.items[i] : report->picture.count;
        const char *map_path = file + strlen(file) + 1;
        if (!destination_write_picture(&session->destination, file, map_path,
                                       (Span){report->picture.items + start, end - start},
                                       &report->notes, error))
            return false;
        file = map_path + strlen(map_path) + 1;
        start = end;
    }
    return true;
}

// A file that cannot be written fails the run, but the other maps go on.
static void write_own_file(Session *session, Report *report)
{
    const char *name = report->file.count > 0 ? report->file.items : session->file.items;
    Error error = {0};
    bool written = true;
    if (report->picture.count > 0)
        written = write_own_pictures(session, report, name, &error);
    else if (report->file.count > 0 && !session->options->draws)
        written = write_own_results(session, report, &error);
    if (written)
        return;
    report_say(report, remedy_word_error(&error, NULL));
    report->tally.unwritten++;
    report->tally.out_of_memory |= error.code == ERROR_MEMORY;
}

static void take_backlog(Session *session, Report *report)
{
    for (int part = 0; part < BACKLOG_PARTS; part++) {
        Buffer *own = &report->backlog.parts[part];
        buffer_add(&session->backlog.parts[part], own->items, own->count);
        report->out.failed |= own->failed || session->backlog.parts[part].failed;
        own->count = 0;
    }
}

bool session_emit(Session *session, Report *report)
{
    take_backlog(session, report);
    const char *out_dir = session->options->out_dir;
    if (out_dir && !report_is_incomplete(report) && !report->tally.out_of_memory)
        write_own_file(session, report);
    report_take_notes(report);
    if (session->stopped || report_is_incomplete(report))
        return session_stop(session, &(Error){0});

    Destination *destination = &session->destination;
    if (destination->is_terminal && report->out.count + report->messages.count > 0)
        console_hide_progress(session->console);
    if (destination->is_open) {
        output_write(&destination->output, buffer_span(&report->out));
        if (!out_dir && report->picture.count > 0)
            output_write(&destination->output, buffer_span(&report->picture));
    }
    // Where results and messages go to one place they share a buffer, which keeps them in order.
    if (destination->is_open && destination->is_console)
        output_write(&destination->output, buffer_span(&report->messages));
    else
        console_write(session->console, buffer_span(&report->messages));
    tally_add(&session->tally, &report->tally);

    bool watched =
        destination->is_terminal || (session->console->is_terminal && report->messages.count > 0);
    report_clear(report);
    return watched || clock_seconds() - session->flushed > LONGEST_HELD_BACK
               ? session_flush(session)
               : is_running(session);
}

void session_show_progress(Session *session)
{
    if (!session->console->is_terminal || session->options->quiet || !session->counts_results)
        return;
    double elapsed = clock_seconds() - session->started;
    if (elapsed < LONG_RUN || elapsed - session->progress_shown < PROGRESS_PERIOD ||
        system_terminal_is_dumb())
        return;
    session->progress_shown = elapsed;
    size_t done = tally_results(&session->tally);
    char text[80];
    (void)snprintf(text, sizeof text, "%zu done in %.0f s, %.0f a second", done, elapsed,
                   (double)done / elapsed);
    console_show_progress(session->console, text);
}

// Errors alone do not take the place of the file that one map gave before.
static bool is_worth_keeping(const Session *session, const Tally *before, bool one_map)
{
    const Tally *now = &session->tally;
    size_t failures = now->results[FAILED] - before->results[FAILED];
    bool only_failures = failures > 0 && failures == tally_results(now) - tally_results(before);
    return !session->stopped && !now->out_of_memory && !(one_map && only_failures);
}

bool session_begin_map(Session *session, const MapInput *input)
{
    if (!session->options->out_dir)
        return true;
    session->file.count = 0;
    map_input_describe(input, &session->file);
    Error error = {0};
    if (session->file.failed)
        return false;
    return session->options->draws ||
           destination_begin(&session->destination, session->file.items, &error) ||
           session_stop(session, &error);
}

bool session_end_map(Session *session, const Tally *before)
{
    return !session->options->out_dir || session->options->draws ||
           end_output(session, is_worth_keeping(session, before, true));
}

// Whether closing the session now would put the output file in place.
static bool keeps_output(const Session *session)
{
    return is_worth_keeping(session, &(Tally){0}, session->one_map);
}

static void note_misleading_name(const Session *session, Notes *notes)
{
    const Options *options = session->options;
    bool has_lines =
        tally_results(&session->tally) > 1 || options->command == &COMMANDS[COMMAND_CHASE];
    if (has_lines && options->format == FORMAT_JSON && path_has_extension(options->output, ".json"))
        note_at(notes, (Place){.file = options->output},
                "this holds one JSON object per line, not one document; end the name "
                "in .jsonl, or join the lines with jq -s");
}

static void add_closing_notes(Session *session)
{
    const Options *options = session->options;
    Notes *notes = &session->report.notes;
    buffer_add(notes, session->closing_notes.items, session->closing_notes.count);
    notes->failed |= session->closing_notes.failed;
    if (options->output && keeps_output(session))
        note_misleading_name(session, notes);
    if (options->out_dir && options->draws && !options->quiet)
        notes->failed |= !destination_note_stale(&session->destination, notes);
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
    if (tally->unwritten > 0)
        buffer_printf(line, "; %zu file%s not written", tally->unwritten, plural(tally->unwritten));
}

static void print_summary(Session *session)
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

int session_close(Session *session)
{
    if (!session->stopped)
        print_summary(session);
    end_output(session, keeps_output(session));
    destination_free(&session->destination);
    folder_legends_free(&session->folder_legends);
    legend_free(&session->legend);
    buffer_free(&session->file);
    buffer_free(&session->closing_notes);
    backlog_free(&session->backlog);
    report_free(&session->report);
    return session->stopped ? EXIT_ERROR : tally_exit_status(&session->tally);
}
