#include "cli/io/console.h"

#include "cli/options/remedy.h"
#include "write/escape.h"

#include <unistd.h>

#define PREFIX "doorpath: "
#define CLEAR_LINE "\r\033[K"

void console_init(Console *console)
{
    *console = (Console){.is_terminal = isatty(STDERR_FILENO)};
    output_adopt(&console->output, STDERR_FILENO, "standard error");
}

void console_close(Console *console)
{
    console_hide_progress(console);
    Error nowhere_to_say;
    output_close(&console->output, true, &nowhere_to_say);
}

bool console_is_dumb(void)
{
    const char *terminal = getenv("TERM");
    return terminal && strcmp(terminal, "dumb") == 0;
}

void console_format(Buffer *out, const char *message)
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
    console_format(&line, remedy_word_error(error, NULL));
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
