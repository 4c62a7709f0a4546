// XML and JSON, parsed into trees that live in an arena. Errors give the line and column.
#pragma once

#include "base/error.h"
#include "read/editors/model/arena.h"

#include <jansson.h>

typedef struct XmlElement {
    const char *tag;
    const char **attributes; // name, value, name, value... and NULL
    Span text;               // before its first child; it may point into the file
    size_t line;
    struct XmlElement *first_child;
    struct XmlElement *next;
} XmlElement;

// No entity is ever defined or fetched. The <tile gid="N"/> children of Tiled's <data> and <chunk>
// become their parent's text, as "N,N,N", since there may be millions.
// Text that was `converted` is UTF-8, whatever it declares.
bool xml_parse(Arena *arena, Span bytes, bool converted, const char *name, const XmlElement **root,
               Error *error);

// The root is freed with the arena, never by json_decref().
bool json_parse(Arena *arena, Span bytes, const char *name, json_t **root, Error *error);
