#include "write/format.h"

const char *format_name(Format format)
{
    static const char *const NAMES[] = {"steps", "words", "coords", "ascii", "json",
                                        "tsv",   "png",   "csv",    "text"};
    return NAMES[format];
}
