// A whole field in one call, with its arrows.
#pragma once

#include "plan/field.h"
#include "search/index.h"

// `held` may be NULL.
static inline bool whole_field(Field *field, const Map *map, Rules rules, const Names *held,
                               FieldRequest request)
{
    SearchIndex *index = search_index_make(map, rules, METHOD_AUTO);
    FieldSearch *search = field_search_new();
    Mechanics mechanics = {0};
    Walker walker = {0};
    *field = (Field){0};
    bool ok = index && search && mechanics_init(&mechanics, map, rules, NULL) &&
              walker_init(&walker, &mechanics, held) &&
              field_search_run(search, index, &walker, request) && field_read(search, true, field);
    walker_free(&walker);
    mechanics_free(&mechanics);
    field_search_free(search);
    search_index_free(index);
    return ok;
}

static inline FieldRequest towards(const Points *goals)
{
    return (FieldRequest){goals, .range = INFINITY};
}
