// The output formats. To add one, give it a name here and a row in the table in format.c.
#pragma once

#include "write/text/common.h"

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
    FORMAT_GNU,  // check, as are the next two
    FORMAT_GITHUB,
    FORMAT_DOT,
} Format;
enum { FORMAT_COUNT = FORMAT_DOT + 1 };

// What --format takes: "steps", "words"...
const char *format_name(Format format);

// Any format before FORMAT_PNG, with the blank line between results where the format has one. Only
// tsv and steps work without the route's waypoints.
void write_result(Buffer *out, Format format, const Result *result, const WriteOptions *options);

// What stands above the first result, if the format has anything there.
void write_format_header(Buffer *out, Format format, const WriteOptions *options);
