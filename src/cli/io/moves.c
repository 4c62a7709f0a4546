#include "cli/io/moves.h"

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

bool moves_open(MoveReader *reader, Session *session, const char *path, Error *error)
{
    *reader = (MoveReader){.session = session, .notation = session->options->notation};
    int descriptor;
    if (!input_open(path, &descriptor, error))
        return false;
    lines_from_descriptor(&reader->words, descriptor, input_title(path));
    reader->words.separators = " ,\t\n\v\f";
    return true;
}

void moves_close(MoveReader *reader)
{
    input_close(reader->words.descriptor);
    lines_free(&reader->words);
}

MoveStatus moves_next(MoveReader *reader, Direction *step, Error *error)
{
    Span word = {0};
    while (word.size == 0) {
        if (!lines_ready(&reader->words))
            session_flush(reader->session);
        LineStatus status = lines_next(&reader->words, &word, error);
        if (status != LINE_READ)
            return status == LINE_END ? MOVE_END : MOVE_FAILED;
        // Files that were joined with cat have a mark at the start of each.
        if (span_starts_with(word, BYTE_ORDER_MARK))
            word = span_from(word, strlen(BYTE_ORDER_MARK));
    }
    if (reader->may_wait && span_is_any_case(word, "wait"))
        return MOVE_WAIT;
    if (notation_parse(&reader->notation, word, step))
        return MOVE_STEP;

    const char *remedy = reader->notation.style == STYLE_RELATIVE
                             ? "forward, forward-right, right... or N, NE, E..."
                             : "N, NE, E... or up, up-right, right...; for forward and back, add "
                               "--directions relative";
    error_set(error, ERROR_INPUT, reader->words.place, "'%.*s' is not a direction; use %s%s",
              SPAN_SHOWN(word), reader->may_wait ? "wait, " : "", remedy);
    return MOVE_FAILED;
}
