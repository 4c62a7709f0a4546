#include "cli/io/moves.h"

#include "read/change_line.h"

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
    buffer_free(&reader->text);
}

static LineStatus next_text(MoveReader *reader, Span *text, Error *error)
{
    if (!lines_ready(&reader->words))
        session_flush(reader->session);
    return lines_next(&reader->words, text, error);
}

// X, or in a game MAP:X.
static bool starts_position(Span word)
{
    return span_has(word, ':') || change_line_parse_coordinate(word, &(int){0});
}

static bool read_position(MoveReader *reader, Span start, Error *error)
{
    Buffer *text = &reader->text;
    text->count = 0;
    buffer_add(text, start.data, start.size);
    buffer_char(text, ',');
    // A lone X must be refused at once, not when the next line comes.
    const LineReader *words = &reader->words;
    bool has_more = span_starts_with(span_from(buffer_span(&words->text), words->next), ",");
    Span word = {0};
    if (has_more && next_text(reader, &word, error) == LINE_FAILED)
        return false;
    buffer_add(text, word.data, word.size);
    return !text->failed &&
           (location_parse(buffer_span(text), &reader->position) ||
            fail_at(error, ERROR_INPUT, reader->place, "this is not a position; write X,Y"));
}

// A reset is one word, and any other change takes the rest of its line.
static bool read_change(MoveReader *reader, Span word, Error *error)
{
    Buffer *line = &reader->text;
    line->count = 0;
    buffer_add(line, word.data, word.size);
    bool ok = true;
    if (!span_is_any_case(word, "reset")) {
        const char *separators = reader->words.separators;
        reader->words.separators = NULL;
        Span rest = {0};
        LineStatus status = next_text(reader, &rest, error);
        ok = status == LINE_READ || status == LINE_END;
        buffer_add(line, rest.data, rest.size);
        reader->words.separators = separators;
        reader->words.column = 0;
    }
    return ok && !line->failed &&
           change_line_parse(buffer_span(line), reader->place, &reader->change, error);
}

MoveStatus moves_next(MoveReader *reader, Direction *step, Error *error)
{
    Span word = {0};
    while (word.size == 0) {
        LineStatus status = next_text(reader, &word, error);
        if (status != LINE_READ)
            return status == LINE_END ? MOVE_END : MOVE_FAILED;
        // Files that were joined with cat have a mark at the start of each.
        if (span_starts_with(word, BYTE_ORDER_MARK))
            word = span_from(word, strlen(BYTE_ORDER_MARK));
    }
    reader->place = reader->words.place;
    if (reader->in_chase && span_is_any_case(word, "wait"))
        return MOVE_WAIT;
    if (reader->in_chase && starts_position(word))
        return read_position(reader, word, error) ? MOVE_POSITION : MOVE_FAILED;
    if (reader->in_chase && change_line_resembles(word))
        return read_change(reader, word, error) ? MOVE_CHANGE : MOVE_FAILED;
    if (notation_parse(&reader->notation, word, step))
        return MOVE_STEP;

    const char *remedy = reader->notation.style == STYLE_RELATIVE
                             ? "forward, forward-right, right... or N, NE, E..."
                             : "N, NE, E... or up, up-right, right...; for forward and back, add "
                               "--directions relative";
    error_set(error, ERROR_INPUT, reader->place, "'%.*s' is not a direction; use %s%s",
              SPAN_SHOWN(word), reader->in_chase ? "wait, X,Y, " : "", remedy);
    return MOVE_FAILED;
}
