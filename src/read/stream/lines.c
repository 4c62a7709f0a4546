#include "read/stream/lines.h"

#include "read/stream/file.h"
#include "system/system.h"

#include <errno.h>

enum { CHUNK = 1 << 16 };

void lines_from_descriptor(LineReader *reader, int descriptor, const char *name)
{
    *reader = (LineReader){.place.file = name, .descriptor = descriptor};
}

void lines_from_memory(LineReader *reader, Span bytes, const char *name)
{
    *reader = (LineReader){.place.file = name, .descriptor = -1, .memory = bytes};
}

void lines_free(LineReader *reader)
{
    buffer_free(&reader->raw);
    buffer_free(&reader->text);
}

static void drop_front(Buffer *buffer, size_t size)
{
    buffer->count -= size;
    if (size > 0)
        memmove(buffer->items, buffer->items + size, buffer->count);
}

static void read_chunk(LineReader *reader)
{
    if (reader->descriptor >= 0) {
        reader->failure = file_read_some(reader->descriptor, CHUNK, &reader->raw, &reader->ended);
        return;
    }
    reader->ended = reader->memory.size == 0;
    buffer_add(&reader->raw, reader->memory.data, MIN(reader->memory.size, CHUNK));
    reader->memory = span_from(reader->memory, CHUNK);
}

// Called when `text` holds no whole line.
static void refill(LineReader *reader)
{
    drop_front(&reader->text, reader->next);
    reader->next = 0;
    if (reader->text.count > LONGEST_LINE) {
        reader->text.count = 0;
        reader->overflowed = true;
    }
    read_chunk(reader);
    if (!text_decode_some(&reader->stream, &reader->raw, reader->ended, &reader->text))
        reader->failure = EILSEQ;
    if (reader->raw.failed || reader->text.failed)
        reader->failure = ENOMEM;
}

static Span unread(const LineReader *reader)
{
    return span_from(buffer_span(&reader->text), reader->next);
}

// Where the next line or word ends in `text`: at its separator, or at the end of the text.
static size_t find_end(const LineReader *reader, Span text)
{
    if (!reader->separators)
        return text_next_line(&text).size;
    size_t at = 0;
    while (at < text.size && !span_has(span_of(reader->separators), text.data[at]))
        at++;
    return at;
}

// Moves past separators until a word begins, so that they never count as an answer.
static void skip_separators(LineReader *reader)
{
    while (reader->separators && unread(reader).size > 0 && find_end(reader, unread(reader)) == 0) {
        bool ends_line = reader->text.items[reader->next++] == '\n';
        reader->lines_passed += ends_line;
        reader->column = ends_line ? 0 : reader->column + 1;
    }
}

static bool has_answer(LineReader *reader)
{
    skip_separators(reader);
    Span rest = unread(reader);
    bool endless_word = reader->separators && rest.size > LONGEST_LINE;
    return reader->ended || reader->failure || endless_word || find_end(reader, rest) < rest.size;
}

bool lines_ready(LineReader *reader)
{
    while (!has_answer(reader) && (reader->descriptor < 0 || system_has_input(reader->descriptor)))
        refill(reader);
    return has_answer(reader);
}

static LineStatus report_failure(const LineReader *reader, Error *error)
{
    error->code = ERROR_NONE;
    if (reader->failure == EILSEQ)
        error_set(error, ERROR_INPUT, (Place){.file = reader->place.file},
                  "this is binary data; give lines of UTF-8 or UTF-16 text");
    else
        (void)file_fail(reader->place.file, reader->failure, error);
    return LINE_FAILED;
}

LineStatus lines_next(LineReader *reader, Span *line, Error *error)
{
    while (!has_answer(reader))
        refill(reader);
    if (reader->failure)
        return report_failure(reader, error);
    Span rest = unread(reader);
    if (rest.size == 0 && !reader->overflowed)
        return LINE_END;

    *line = (Span){rest.data, find_end(reader, rest)};
    reader->place.line = reader->lines_passed + 1;
    if (reader->separators) {
        reader->place.column = reader->column + 1;
        reader->column += line->size;
        reader->next += line->size;
        return LINE_READ;
    }
    reader->next += MIN(line->size + 1, rest.size);
    reader->lines_passed++;
    if (!reader->overflowed && line->size <= LONGEST_LINE)
        return LINE_READ;
    reader->overflowed = false;
    error_set(error, ERROR_LIMIT, reader->place,
              "the line is past the limit of %d bytes; break it up", LONGEST_LINE);
    return LINE_TOO_LONG;
}
