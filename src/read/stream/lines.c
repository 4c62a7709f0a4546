#include "read/stream/lines.h"

#include "read/stream/file.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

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

static bool has_input(const LineReader *reader, int timeout)
{
    struct pollfd watched = {.fd = reader->descriptor, .events = POLLIN};
    return reader->descriptor < 0 || poll(&watched, 1, timeout) > 0;
}

static void read_chunk(LineReader *reader)
{
    char *end = reader->raw.items + reader->raw.count;
    ssize_t got = (ssize_t)MIN(reader->memory.size, CHUNK);
    if (reader->descriptor >= 0) {
        got = read(reader->descriptor, end, CHUNK);
    } else if (got > 0) {
        memcpy(end, reader->memory.data, (size_t)got);
        reader->memory = span_from(reader->memory, (size_t)got);
    }
    reader->ended = got == 0;
    if (got >= 0)
        reader->raw.count += (size_t)got;
    else if (errno == EAGAIN)
        (void)has_input(reader, -1);
    else if (errno != EINTR)
        reader->failure = errno;
}

static void decode_chunk(LineReader *reader)
{
    Span raw = buffer_span(&reader->raw);
    if (reader->encoding == ENCODING_UNKNOWN) {
        bool may_be_mark = raw.size < 3 && !span_has(raw, '\n');
        if (may_be_mark && !reader->ended)
            return;
        if (encoding_is_binary(raw))
            reader->failure = EILSEQ;
        reader->encoding = encoding_detect(&raw);
    }
    size_t first = reader->text.count;
    size_t left = raw.size - encoding_convert(reader->encoding, raw, &reader->text);
    drop_front(&reader->raw, reader->raw.count - left);
    unify_line_ends(&reader->text, first, &reader->after_return);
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
    if (array_reserve(&reader->raw, CHUNK)) {
        read_chunk(reader);
        decode_chunk(reader);
    } else {
        reader->failure = ENOMEM;
    }
    if (reader->text.failed)
        reader->failure = ENOMEM;
}

static Span unread(const LineReader *reader)
{
    return span_from(buffer_span(&reader->text), reader->next);
}

static bool has_answer(const LineReader *reader)
{
    return reader->ended || reader->failure || span_has(unread(reader), '\n');
}

bool lines_ready(LineReader *reader)
{
    while (!has_answer(reader) && has_input(reader, 0))
        refill(reader);
    return has_answer(reader);
}

static LineStatus report_failure(const LineReader *reader, Error *error)
{
    if (reader->failure == ENOMEM)
        error->code = ERROR_NONE;
    else if (reader->failure == EILSEQ)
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

    *line = text_next_line(&rest);
    reader->next = reader->text.count - rest.size;
    reader->place.line++;
    if (!reader->overflowed && line->size <= LONGEST_LINE)
        return LINE_READ;
    reader->overflowed = false;
    error_set(error, ERROR_INPUT, reader->place,
              "the line is past the limit of %d bytes; break it up", LONGEST_LINE);
    return LINE_TOO_LONG;
}
