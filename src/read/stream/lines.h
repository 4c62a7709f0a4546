// Lines from a file, a pipe or memory, one at a time and in constant memory. They come as UTF-8
// without their ends, whatever the byte-order mark, encoding and line ending.
#pragma once

#include "read/stream/encoding.h"

enum { LONGEST_LINE = 1 << 14 };

typedef enum {
    LINE_READ,
    LINE_TOO_LONG, // the line is skipped and the Error says so; more may follow
    LINE_END,
    LINE_FAILED, // the Error says why; nothing follows
} LineStatus;

typedef struct {
    Place place; // of the line last given

    // If the caller sets this, the reader gives the words between these bytes in place of lines,
    // and a line may be of any length.
    const char *separators;

    int descriptor; // -1 when reading `memory`
    Span memory;
    TextStream stream;
    Buffer raw;  // bytes not yet decoded
    Buffer text; // decoded
    size_t next; // in `text`
    size_t lines_passed;
    size_t column; // of `next`, from 0; counted only for words
    bool overflowed;
    bool ended;
    int failure; // an errno, or EILSEQ for binary data
} LineReader;

// These allocate nothing. The caller closes the descriptor, and keeps `name` and `bytes` alive.
void lines_from_descriptor(LineReader *reader, int descriptor, const char *name);
void lines_from_memory(LineReader *reader, Span bytes, const char *name);
void lines_free(LineReader *reader);

// Waits for the next line, which is valid until the next call on this reader.
LineStatus lines_next(LineReader *reader, Span *line, Error *error);

// Whether lines_next() would return without waiting.
bool lines_ready(LineReader *reader);
