#include "cli/io/moves.h"

#include <errno.h>
#include <unistd.h>

enum { LONGEST_WORD = 40, NO_BYTE = -1 };

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

bool moves_open(MoveReader *reader, Session *session, const char *path, Error *error)
{
    *reader = (MoveReader){.session = session,
                           .notation = session->options->notation,
                           .place = {input_title(path), 1, 1}};
    return input_open(path, &reader->descriptor, error);
}

void moves_close(MoveReader *reader)
{
    input_close(reader->descriptor);
}

static int peek(MoveReader *reader)
{
    while (reader->next == reader->size && !reader->ended) {
        session_flush(reader->session);
        ssize_t size = read(reader->descriptor, reader->bytes, sizeof reader->bytes);
        if (size < 0 && errno == EINTR)
            continue;
        reader->failure = size < 0 ? errno : 0;
        reader->ended = size <= 0;
        reader->size = (size_t)MAX(size, 0);
        reader->next = 0;
    }
    return reader->ended ? NO_BYTE : (unsigned char)reader->bytes[reader->next];
}

static char take(MoveReader *reader)
{
    char byte = reader->bytes[reader->next++];
    reader->place.line += byte == '\n';
    reader->place.column = byte == '\n' ? 1 : reader->place.column + 1;
    return byte;
}

static bool is_separator(int byte)
{
    return byte == ' ' || byte == ',' || (byte >= '\t' && byte <= '\r');
}

// Empty at the end of the input.
static Span read_word(MoveReader *reader, char text[LONGEST_WORD], Place *place)
{
    while (is_separator(peek(reader)))
        take(reader);
    *place = reader->place;
    Span word = {text, 0};
    while (word.size < LONGEST_WORD && peek(reader) != NO_BYTE && !is_separator(peek(reader))) {
        text[word.size++] = take(reader);
        if (span_is(word, BYTE_ORDER_MARK)) {
            reader->place = *place;
            return read_word(reader, text, place);
        }
    }
    return word;
}

MoveStatus moves_next(MoveReader *reader, Direction *step, Error *error)
{
    char text[LONGEST_WORD];
    Place place;
    Span word = read_word(reader, text, &place);
    if (reader->failure) {
        error_set(error, ERROR_USAGE, (Place){.file = place.file},
                  "cannot read: %s; give a file or a pipe", strerror(reader->failure));
        return MOVE_FAILED;
    }
    if (word.size == 0)
        return MOVE_END;
    if (reader->may_wait && span_is_any_case(word, "wait"))
        return MOVE_WAIT;
    if (notation_parse(&reader->notation, word, step))
        return MOVE_STEP;

    const char *remedy = reader->notation.style == STYLE_RELATIVE
                             ? "forward, forward-right, right... or N, NE, E..."
                             : "N, NE, E... or up, up-right, right...; for forward and back, add "
                               "--directions relative";
    error_set(error, ERROR_USAGE, place, "'%.*s' is not a direction; use %s%s", SPAN_SHOWN(word),
              reader->may_wait ? "wait, " : "", remedy);
    return MOVE_FAILED;
}
