#include "cli/io/animation.h"

#include "read/stream/encoding.h"

// The alternate screen, with no cursor and no wrapping; and back, with any colour ended.
static const char ENTER_SCREEN[] = "\033[?1049h\033[?25l\033[?7l";
static const char LEAVE_SCREEN[] = "\033[0m\033[?7h\033[?25h\033[?1049l";
static const char HOME[] = "\033[H";
static const char END_LINE[] = "\033[K\n";
static const char END_SCREEN[] = "\033[J";

static void put(Session *session, Span text)
{
    output_write(&session->destination.output, text);
}

bool animation_is_possible(const Session *session)
{
    const Destination *destination = &session->destination;
    return session->options->format == FORMAT_ASCII && destination->is_terminal &&
           destination->output.descriptor == STANDARD_OUTPUT && !system_terminal_is_dumb();
}

bool animation_begin(Session *session)
{
    system_guard_terminal(LEAVE_SCREEN, ENTER_SCREEN);
    put(session, span_of(ENTER_SCREEN));
    return session_flush(session);
}

void animation_end(Session *session)
{
    if (session->destination.is_open) {
        put(session, span_of(LEAVE_SCREEN));
        session_flush(session);
    }
    system_guard_terminal(NULL, NULL);
}

bool animation_show(Session *session, Span frame)
{
    size_t rows = system_terminal_rows(STANDARD_OUTPUT);
    put(session, span_of(HOME));
    for (size_t row = 1; frame.size > 0; row++) {
        Span line = text_next_line(&frame);
        if (row < rows || frame.size == 0) {
            put(session, line);
            put(session, span_of(frame.size > 0 ? END_LINE : END_SCREEN));
        }
    }
    if (!session_flush(session))
        return false;
    system_sleep(session->options->delay);
    return true;
}
