// Standard error: messages, and a line of progress when it is a terminal.
#pragma once

#include "cli/files/output.h"

typedef struct {
    Output output;
    bool is_terminal;
    bool shows_progress;
} Console;

void console_init(Console *console);
void console_close(Console *console);

// Whether TERM says that terminals here take no escape sequences.
bool console_is_dumb(void);

// Appends the line that standard error shows for a message, safe for a terminal.
void console_format(Buffer *out, const char *message);

// Takes lines from console_format(). They may be held back until console_flush().
void console_write(Console *console, Span lines);
void console_flush(Console *console);

// Works even when memory is out.
void console_error(Console *console, Error *error);

void console_show_progress(Console *console, const char *text);
void console_hide_progress(Console *console);
