// The output formats, and the choices that all writers share.
//
// A writer appends to a Buffer. If memory runs out, the buffer's `failed` says so.
#pragma once

#include "map/source.h"

typedef enum {
    FORMAT_STEPS,
    FORMAT_WORDS,
    FORMAT_COORDS,
    FORMAT_ASCII,
    FORMAT_JSON,
    FORMAT_TSV,
    FORMAT_PNG,
    FORMAT_CSV,  // field
    FORMAT_TEXT, // the lines for people that walk, check and chase print by default
} Format;
enum { FORMAT_COUNT = FORMAT_TEXT + 1 };

// What --format takes: "steps", "words"...
const char *format_name(Format format);

typedef struct {
    Notation notation; // as it stands before a route's first step
    bool name_maps;    // there are several maps, so say which one each result is of
    bool colour;       // ascii may use terminal escapes
} WriteOptions;
