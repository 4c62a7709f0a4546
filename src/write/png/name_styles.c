#include "write/png/name_styles.h"

#include <ctype.h>
#include <stdio.h>

// Dark enough for a white label. Names of no colour take them in this order.
static const struct {
    const char *word;
    Colour colour;
} COLOURS[] = {
    {"gold", 0xc98f06},    {"purple", 0x8c46c8}, {"teal", 0x11909a},   {"orange", 0xe06c14},
    {"pink", 0xd6509a},    {"blue", 0x2f7fd6},   {"brown", 0x87552b},  {"silver", 0x7d8898},
    {"green", 0x3d9450},   {"red", 0xcf4038},    {"yellow", 0xc4a000}, {"iron", 0x5c6470},
    {"bronze", 0xa56a2a},  {"black", DARK},      {"golden", 0xc98f06}, {"cyan", 0x0a9fc2},
    {"magenta", 0xc032b4}, {"violet", 0x8c46c8}, {"copper", 0xb8622f}, {"white", 0x98a0ad},
    {"grey", 0x7d8898},    {"gray", 0x7d8898},
};
enum { DISTINCT_COLOURS = 14, LONGEST_OWN_NUMBER = 3 };

// Words end at anything but a letter, and where a capital follows a small letter.
static bool is_word_break(const char *name, size_t at)
{
    int before = at > 0 ? (unsigned char)name[at - 1] : 0;
    int after = (unsigned char)name[at];
    return !isalpha(before) || !isalpha(after) || (islower(before) && isupper(after));
}

// Its position in COLOURS, or the length of that.
static size_t colour_in_name(const char *name)
{
    for (size_t at = 0; name[at]; at++) {
        for (size_t i = 0; i < LENGTH(COLOURS) && is_word_break(name, at); i++) {
            size_t size = strlen(COLOURS[i].word);
            if (strncasecmp(name + at, COLOURS[i].word, size) == 0 &&
                is_word_break(name, at + size))
                return i;
        }
    }
    return LENGTH(COLOURS);
}

static void choose_colours(NameStyles *styles, const Map *map)
{
    unsigned taken = 0;
    for (size_t i = 0; i < styles->count; i++) {
        size_t own = colour_in_name(map_name(map, styles->in_order[i]));
        if (own < LENGTH(COLOURS)) {
            styles->by_name[styles->in_order[i]].colour = COLOURS[own].colour;
            taken |= 1U << own;
        }
    }
    if (__builtin_popcount(taken) >= DISTINCT_COLOURS / 2)
        taken = 0; // too few would be left
    for (size_t i = 0, next = 0; i < styles->count; i++) {
        NameStyle *style = &styles->by_name[styles->in_order[i]];
        for (; !style->colour; next = (next + 1) % DISTINCT_COLOURS)
            style->colour = taken >> next & 1 ? 0 : COLOURS[next].colour;
    }
}

static bool is_own_label(const char *name)
{
    size_t size = strlen(name);
    return size == 1 ? isalnum((unsigned char)name[0]) != 0
                     : size <= LONGEST_OWN_NUMBER && strspn(name, "0123456789") == size;
}

static void choose_labels(NameStyles *styles, const Map *map)
{
    uint16_t number = 0;
    for (size_t i = 0; i < styles->count; i++) {
        NameStyle *style = &styles->by_name[styles->in_order[i]];
        const char *name = map_name(map, styles->in_order[i]);
        if (is_own_label(name)) {
            memcpy(style->label, name, strlen(name) + 1);
            continue;
        }
        do
            (void)snprintf(style->label, sizeof style->label, "%u", ++number);
        while (is_own_label(style->label) && map_find_name(map, span_of(style->label)));
    }
}

typedef struct {
    int group;
    const char *text;
    Name name;
} SortedName;

static int by_group_and_text(const void *a, const void *b)
{
    const SortedName *first = a;
    const SortedName *second = b;
    return first->group != second->group ? first->group - second->group
                                         : strverscmp(first->text, second->text);
}

static bool sort_names(NameStyles *styles, const Map *map)
{
    SortedName *sorted = memory_alloc((size_t)map->name_count, sizeof *sorted);
    if (!sorted)
        return false;
    for (Name name = 1; name <= (Name)map->name_count; name++) {
        unsigned features = styles->by_name[name].features;
        int group = features & (1U << KEY | 1U << LOCK)      ? 0
                    : features & (1U << SWITCH | 1U << GATE) ? 1
                                                             : 2;
        if (features)
            sorted[styles->count++] = (SortedName){group, map_name(map, name), name};
    }
    qsort(sorted, styles->count, sizeof *sorted, by_group_and_text);
    for (size_t i = 0; i < styles->count; i++)
        styles->in_order[i] = sorted[i].name;
    free(sorted);
    return true;
}

bool name_styles_init(NameStyles *styles, const Map *map)
{
    size_t count = (size_t)map->name_count;
    *styles = (NameStyles){memory_zeroed(count + 1, sizeof(NameStyle)),
                           memory_alloc(count, sizeof(Name))};
    if (!styles->by_name || !styles->in_order)
        return false;
    for (int i = FIRST_FREE_KIND; i < map->kind_count; i++)
        styles->by_name[map->kinds[i].name].features |= 1U << map->kinds[i].feature;
    if (!sort_names(styles, map))
        return false;
    choose_colours(styles, map);
    choose_labels(styles, map);
    return true;
}

void name_styles_free(NameStyles *styles)
{
    free(styles->by_name);
    free(styles->in_order);
    *styles = (NameStyles){0};
}
