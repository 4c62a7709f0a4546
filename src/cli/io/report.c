#include "cli/io/report.h"

#include "cli/options/remedy.h"
#include "write/escape.h"

#include <stdio.h>

#define PREFIX "doorpath: "
#define CLEAR_LINE "\r\033[K"

void console_init(Console *console)
{
    *console = (Console){.is_terminal = system_is_terminal(STANDARD_ERROR)};
    output_adopt(&console->output, STANDARD_ERROR, "standard error");
}

void console_close(Console *console)
{
    console_hide_progress(console);
    Error nowhere_to_say;
    output_close(&console->output, true, &nowhere_to_say);
}

// Appends the line that standard error shows for a message, safe for a terminal.
static void format_message(Buffer *out, const char *message)
{
    buffer_text(out, PREFIX);
    escape_message(out, message);
    buffer_char(out, '\n');
}

void console_write(Console *console, Span lines)
{
    if (lines.size == 0)
        return;
    console_hide_progress(console);
    output_write(&console->output, lines);
}

void console_flush(Console *console)
{
    output_flush(&console->output);
}

void console_error(Console *console, Error *error)
{
    Buffer line = {0};
    format_message(&line, remedy_word_error(error, NULL));
    console_write(console, line.failed ? span_of(PREFIX "out of memory\n") : buffer_span(&line));
    buffer_free(&line);
}

void console_show_progress(Console *console, const char *text)
{
    output_write(&console->output, span_of(CLEAR_LINE PREFIX));
    output_write(&console->output, span_of(text));
    console_flush(console);
    console->shows_progress = true;
}

void console_hide_progress(Console *console)
{
    if (!console->shows_progress)
        return;
    output_write(&console->output, span_of(CLEAR_LINE));
    console_flush(console);
    console->shows_progress = false;
}

void tally_add(Tally *sum, const Tally *part)
{
    sum->maps += part->maps;
    for (int status = 0; status < STATUS_COUNT; status++)
        sum->results[status] += part->results[status];
    sum->changes += part->changes;
    sum->unwritten += part->unwritten;
    sum->work += part->work;
    sum->reading += part->reading;
    sum->out_of_memory |= part->out_of_memory;
}

size_t tally_results(const Tally *tally)
{
    size_t sum = tally->changes;
    for (int status = 0; status < STATUS_COUNT; status++)
        sum += tally->results[status];
    return sum;
}

int tally_exit_status(const Tally *tally)
{
    static const int EXITS[STATUS_COUNT] = {
        [REACHED] = 0, [LOCKED] = 3, [CLOSEST] = 4, [NO_ROUTE] = 1, [FAILED] = EXIT_ERROR};
    int worst = FAILED;
    while (worst > REACHED && tally->results[worst] == 0)
        worst--;
    return tally->unwritten > 0 ? EXIT_ERROR : EXITS[worst];
}

static const char *word_note(const char *note, char worded[LONGEST_REMEDY])
{
    if (!remedy_is_needed(note))
        return note;
    (void)snprintf(worded, LONGEST_REMEDY, "%s", note);
    remedy_word(worded, LONGEST_REMEDY);
    return worded;
}

void report_take_notes(Report *report)
{
    Notes *notes = &report->notes;
    char worded[LONGEST_REMEDY];
    if (!report->quiet && !notes->failed)
        for (size_t at = 0; at < notes->count; at += strlen(notes->items + at) + 1)
            format_message(&report->messages, word_note(notes->items + at, worded));
    notes->count = 0;
}

bool report_copy_notes(const Report *report, size_t first, Notes *copy)
{
    const Notes *notes = &report->notes;
    char worded[LONGEST_REMEDY];
    for (size_t at = first; at < notes->count; at += strlen(notes->items + at) + 1)
        note_at(copy, (Place){0}, "%s", word_note(notes->items + at, worded));
    return !copy->failed;
}

void report_say(Report *report, const char *message)
{
    report_take_notes(report);
    format_message(&report->messages, message);
}

const char *report_error(Report *report, Error *error, const char *file)
{
    report->tally.results[FAILED]++;
    report_say(report, remedy_word_error(error, file));
    report->tally.out_of_memory |= error->code == ERROR_MEMORY;
    return error->text;
}

bool report_is_incomplete(const Report *report)
{
    return report->out.failed || report->messages.failed || report->notes.failed ||
           report->file.failed || report->picture.failed;
}

void report_clear(Report *report)
{
    report->out.count = report->messages.count = report->notes.count = report->file.count = 0;
    report->picture.count = report->part_ends.count = report->part_files.count = 0;
    report->tally = (Tally){0};
}

void report_free(Report *report)
{
    backlog_free(&report->backlog);
    buffer_free(&report->out);
    buffer_free(&report->picture);
    array_free(&report->part_ends);
    buffer_free(&report->part_files);
    buffer_free(&report->messages);
    buffer_free(&report->notes);
    buffer_free(&report->file);
}
