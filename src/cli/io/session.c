#include "cli/io/session.h"

#include <errno.h>
#include <sched.h>
#include <stdio.h>
#include <unistd.h>

// In seconds.
static const double LONGEST_HELD_BACK = 0.05;
static const double LONG_RUN = 0.5;
static const double PROGRESS_PERIOD = 0.1;

static size_t processors_available(void)
{
    cpu_set_t set;
    long count = sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set)
                                                             : sysconf(_SC_NPROCESSORS_ONLN);
    return (size_t)MAX(count, 1);
}

static bool terminal_is_dumb(void)
{
    const char *terminal = getenv("TERM");
    return terminal && strcmp(terminal, "dumb") == 0;
}

static bool wants_colour(const Session *session)
{
    if (session->options->color != COLOR_AUTO)
        return session->options->color == COLOR_ALWAYS;
    const char *refusal = getenv("NO_COLOR");
    return session->destination.is_terminal && !(refusal && refusal[0]) && !terminal_is_dumb();
}

bool session_open(Session *session, const Options *options, Console *console, Error *error)
{
    double now = clock_seconds();
    *session = (Session){
        .options = options,
        .read = options->read,
        .jobs = options->jobs ? (size_t)options->jobs : processors_available(),
        .one_map = options->operands.count == 1 && !path_is_folder(options->operands.items[0]),
        .console = console,
        .report.quiet = options->quiet,
        .started = now,
        .flushed = now,
    };
    session->counts_results = !session->one_map;
    session->read.legend = &session->legend;
    session->read.keep_look = options->format == FORMAT_ASCII || options->draws;

    if (options->hidden_command)
        note_at(&session->report.notes, (Place){.file = options->hidden_command},
                "this name exists here, so it is read as a map and not as the command; to run the "
                "command, rename it or work from another folder");
    if (!session->one_map && (!options->command->takes_many || options->queries))
        return fail_at(error, ERROR_USAGE, (Place){.file = options->operands.items[0]},
                       "this is a folder, and %s takes one map; name a file in it",
                       options->queries ? "--queries" : options->command->name);
    if (!session->one_map && options->format == FORMAT_PNG && !options->out_dir)
        return fail(error, ERROR_USAGE,
                    "a picture holds one map; for a picture of each, give --out-dir DIR");
    if (!legends_gather(&session->legend, options, error) ||
        !destination_init(&session->destination, options, error))
        return false;
    session->write =
        (WriteOptions){.notation = options->notation,
                       .name_maps = options->with_name ||
                                    (!session->one_map && (!options->out_dir || options->output)),
                       .with_name = options->with_name,
                       .no_header = options->no_header,
                       .colour = wants_colour(session)};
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

// A file that cannot be written is its map's failure, and the other maps go on.
static void write_own_file(Session *session, Report *report)
{
    const Tally *tally = &report->tally;
    bool has_result = report->out.count > 0 || tally->results[FAILED] == 0;
    if (!has_result || tally->out_of_memory)
        return;
    Destination *destination = &session->destination;
    Error error = {0};
    bool begun = destination_begin(destination, report->file.items, &error);
    if (begun)
        output_write(&destination->output, buffer_span(&report->out));
    if (!destination_end(destination, begun, &error) || !begun)
        report_error(report, &error, NULL);
}

bool session_emit(Session *session, Report *report)
{
    report_take_notes(report);
    if (report->file.count > 0 && !report_is_incomplete(report))
        write_own_file(session, report);
    if (session->stopped || report_is_incomplete(report))
        return session_stop(session, &(Error){0});

    Destination *destination = &session->destination;
    if (destination->is_terminal && report->out.count + report->messages.count > 0)
        console_hide_progress(session->console);
    if (destination->is_open)
        output_write(&destination->output, buffer_span(&report->out));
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
        terminal_is_dumb())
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

bool session_begin_map(Session *session, const MapInput *source)
{
    Error error = {0};
    return !session->options->out_dir ||
           destination_begin(&session->destination, map_input_output_name(source), &error) ||
           session_stop(session, &error);
}

bool session_end_map(Session *session, const Tally *before)
{
    return !session->options->out_dir ||
           end_output(session, is_worth_keeping(session, before, true));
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

static void print_summary(Session *session)
{
    const Options *options = session->options;
    const Tally *tally = &session->tally;
    Report *report = &session->report;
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
    end_output(session, is_worth_keeping(session, &(Tally){0}, session->one_map));
    destination_free(&session->destination);
    folder_legends_free(&session->folder_legends);
    legend_free(&session->legend);
    report_free(&session->report);
    return session->stopped ? EXIT_ERROR : tally_exit_status(&session->tally);
}
