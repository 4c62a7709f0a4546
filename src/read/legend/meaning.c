#include "read/legend/meaning.h"

#include "base/number.h"

enum { MOST_KEYS_NEEDED = 1000000 };

typedef struct {
    const char *word;
    Feature feature;
    Marker marker;
    bool ignored;
    bool opens;
} Keyword;

static const Keyword KEYWORDS[] = {
    {"wall", WALL},
    {"floor", FLOOR},
    {"start", FLOOR, START_MARKER},
    {"goal", FLOOR, GOAL_MARKER},
    {"door", DOOR},
    {"locked", LOCK},
    {"key", KEY},
    {"oneway", ONEWAY},
    {"switch", SWITCH},
    {"gate", GATE},
    {"link", LINK},
    {"warp", WARP},
    {"landing", LANDING},
    {"ignore", FLOOR, .ignored = true},
    {"opens", KEY, .opens = true},
};

// Each parse_ function returns what is wrong with `word`, the last one taken, or NULL.
typedef struct {
    Span rest;
    Span word;
} Words;

static Span take_word(Words *words)
{
    words->word = span_next_word(&words->rest, " \t");
    return words->word;
}

static const char *parse_cost(Span word, double *cost)
{
    bool valid = number_parse(word, '.', cost) && *cost >= MIN_COST && *cost <= MAX_COST;
    return valid ? NULL : "a cost is a number from 0.001 to 1000000, such as 2.5";
}

static const char *parse_toll(Span word, double *toll)
{
    bool valid = number_parse(word, '.', toll) && *toll >= 0 && *toll <= MAX_COST;
    return valid ? NULL : "a toll is a number from 0 to 1000000, such as 2.5";
}

static const char *parse_key_count(Span word, bool spends, Kind *kind)
{
    if (kind->spends || kind->count)
        return "a lock either needs keys or spends them, and says so once";
    kind->spends = spends;
    if (!spends && span_is_any_case(word, "all")) {
        kind->count = NEEDS_ALL;
        return NULL;
    }
    long long count = 0;
    if (!number_parse_whole(word, &count) || count < 1 || count > MOST_KEYS_NEEDED)
        return spends ? "a lock spends a whole number of keys from 1 to 1000000"
                      : "a lock needs a whole number of keys from 1 to 1000000, or all";
    kind->count = (uint32_t)count;
    return NULL;
}

// A key may be called `cost` or `spends`, so such a word is a name unless its amount follows.
static bool starts_with_amount(Words words, Feature feature)
{
    Span first = take_word(&words);
    Span second = take_word(&words);
    if (span_is_any_case(first, "cost") || span_is_any_case(first, "toll"))
        return second.size > 0;
    return feature == LOCK &&
           (span_is_any_case(first, "needs") || span_is_any_case(first, "spends")) &&
           (number_parse(second, '.', &(double){0}) || span_is_any_case(second, "all"));
}

// A {PROPERTY} may have spaces in it.
static Span take_name(Words *words)
{
    Span rest = span_trim(words->rest);
    const char *end = span_starts_with(rest, "{") ? memchr(rest.data, '}', rest.size) : NULL;
    if (!end || end < span_from(rest, take_word(&(Words){rest}).size).data)
        return take_word(words);
    words->word = (Span){rest.data, (size_t)(end + 1 - rest.data)};
    words->rest = span_from(rest, words->word.size);
    return words->word;
}

static const char *parse_name(Words *words, Meaning *meaning)
{
    Feature feature = meaning->kind.feature;
    words->word = (Span){words->rest.data, 0};
    Span name = starts_with_amount(*words, feature) ? words->word : take_name(words);
    if (meaning->opens && !span_has(name, ':') &&
        !(span_starts_with(name, "{") && span_ends_with_any_case(name, "}")))
        return "opens takes a property in braces, such as {targets}, or a selector";
    if (name.size == 0 && feature != KEY && feature != LOCK)
        return "a switch, gate, link, warp or landing needs a name, such as 'link stairs'";
    if (name.size == 0)
        name = span_of("plain");
    if (name.size > MAX_NAME_BYTES || span_has(name, ','))
        return "a name is one word of up to 63 bytes, with no comma";
    memcpy(meaning->name, name.data, name.size);
    return NULL;
}

// A map's name and a selector may hold spaces, so the place runs to the end, or to a cost.
static const char *parse_portal(Words *words, Meaning *meaning)
{
    meaning->kind.feature = PORTAL;
    const char *map = words->rest.data;
    (void)take_word(words);
    while (take_word(words).size > 0 && !span_is_any_case(words->word, "at"))
        continue;
    meaning->to_map = span_trim((Span){map, (size_t)(words->word.data - map)});
    const char *place = words->rest.data;
    (void)take_word(words);
    while (span_trim(words->rest).size > 0 && !starts_with_amount(*words, FLOOR))
        (void)take_word(words);
    meaning->to_place = span_trim((Span){place, (size_t)(words->rest.data - place)});
    return meaning->to_place.size > 0
               ? NULL
               : "write portal MAP at PLACE, where the place is X,Y, or X,Y px, or a symbol or "
                 "selector in that map";
}

static const char *parse_sides(Words *words, Meaning *meaning)
{
    meaning->kind.feature = FLOOR;
    (void)take_word(words);
    do {
        Direction side = NORTH;
        if (!direction_parse(take_word(words), &side) || side == USE || is_diagonal(side))
            return "wall on takes N, E, S or W";
        meaning->sides |= move_of(side);
    } while (span_trim(words->rest).size > 0);
    return NULL;
}

// What a meaning starts with: a cost, or a keyword and its name or direction.
static const char *parse_head(Words *words, Meaning *meaning)
{
    Kind *kind = &meaning->kind;
    Span word = take_word(words);
    if (span_is_any_case(word, "cost"))
        return parse_cost(take_word(words), &kind->cost);
    if (word.size > 0 && (is_digit(word.data[0]) || span_has(span_of("+-."), word.data[0])))
        return parse_cost(word, &kind->cost);
    if (span_is_any_case(word, "portal"))
        return parse_portal(words, meaning);
    for (const Keyword *keyword = KEYWORDS; keyword < KEYWORDS + LENGTH(KEYWORDS); keyword++) {
        if (!span_is_any_case(word, keyword->word))
            continue;
        *meaning = (Meaning){
            {keyword->feature, .cost = 1}, keyword->marker, keyword->ignored, keyword->opens};
        if (kind->feature == WALL && span_is_any_case(take_word(&(Words){words->rest}), "on"))
            return parse_sides(words, meaning);
        if (feature_has_name(kind->feature))
            return parse_name(words, meaning);
        if (kind->feature == ONEWAY &&
            (!direction_parse(take_word(words), &kind->way) || is_diagonal(kind->way)))
            return "oneway takes N, E, S or W";
        return NULL;
    }
    return "a meaning is wall, floor, a cost, start, goal, door, locked [NAME], key [NAME], oneway "
           "N|E|S|W, switch NAME, gate NAME, link NAME, warp NAME, landing NAME, portal MAP at "
           "PLACE, wall on N|E|S|W, opens {PROPERTY} or ignore";
}

static const char *parse_modifier(Words *words, Meaning *meaning)
{
    Kind *kind = &meaning->kind;
    Span word = words->word;
    bool spends = span_is_any_case(word, "spends");
    if (kind->feature == WALL || meaning->ignored)
        return "nothing may follow wall or ignore";
    if (span_is_any_case(word, "cost"))
        return parse_cost(take_word(words), &kind->cost);
    if (span_is_any_case(word, "toll") && is_door(kind))
        return parse_toll(take_word(words), &kind->toll);
    if ((spends || span_is_any_case(word, "needs")) && kind->feature == LOCK)
        return parse_key_count(take_word(words), spends, kind);
    if (span_is_any_case(word, "open") && kind->feature == GATE) {
        kind->open = true;
        return NULL;
    }
    return "only 'cost N' may follow a meaning; a door also takes 'toll N', a lock 'needs N' or "
           "'spends N', and a gate 'open'";
}

static const char *parse_one(Span text, Meaning *meaning, Span *word)
{
    *meaning = (Meaning){.kind = {.feature = FLOOR, .cost = 1}};
    Words words = {text};
    const char *fault = parse_head(&words, meaning);
    while (!fault && take_word(&words).size > 0)
        fault = parse_modifier(&words, meaning);
    if (meaning->kind.count == 1 && !meaning->kind.spends)
        meaning->kind.count = 0; // the same kind as a plain lock
    *word = words.word;
    return fault;
}

// The place of the comma in ", locked", or the text's size.
static size_t find_lock(Span text)
{
    size_t at = 0;
    while (at < text.size &&
           !(text.data[at] == ',' &&
             span_is_any_case(take_word(&(Words){span_from(text, at + 1)}), "locked")))
        at++;
    return at;
}

const char *meaning_try_parse(Span text, Meaning *meaning, Span *word)
{
    size_t comma = find_lock(text);
    const char *fault = parse_one((Span){text.data, comma}, meaning, word);
    if (fault || comma == text.size)
        return fault;
    Feature feature = meaning->kind.feature;
    *word = span_trim(span_from(text, comma + 1));
    if (feature != KEY && feature != SWITCH && !is_usable(&meaning->kind))
        return "only a key, switch, link, warp or portal can also have a lock";
    Meaning lock;
    fault = parse_one(*word, &lock, word);
    meaning->lock = lock.kind;
    memcpy(meaning->lock_name, lock.name, sizeof lock.name);
    // The tile has one cost, whichever half of the meaning gives it.
    meaning->kind.cost = meaning->lock.cost =
        lock.kind.cost != 1 ? lock.kind.cost : meaning->kind.cost;
    return fault;
}

bool meaning_fail(Span word, const char *fault, Place place, Error *error)
{
    if (word.size == 0)
        return fail_at(error, ERROR_INPUT, place, "something is missing: %s", fault);
    return fail_at(error, ERROR_INPUT, place, "'%.*s' is not valid: %s", SPAN_SHOWN(word), fault);
}

bool meaning_parse(Span text, Meaning *meaning, Error *error)
{
    Span word;
    const char *fault = meaning_try_parse(text, meaning, &word);
    return !fault || meaning_fail(word, fault, (Place){0}, error);
}

static void write_head(Buffer *out, const Meaning *meaning)
{
    if (meaning_is_portal(meaning)) {
        buffer_printf(out, "portal %.*s at %.*s", (int)meaning->to_map.size, meaning->to_map.data,
                      (int)meaning->to_place.size, meaning->to_place.data);
        return;
    }
    for (const Keyword *keyword = KEYWORDS; keyword < KEYWORDS + LENGTH(KEYWORDS); keyword++)
        if (keyword->feature == meaning->kind.feature && keyword->marker == meaning->marker &&
            keyword->ignored == meaning->ignored && keyword->opens == meaning->opens)
            buffer_text(out, keyword->word);
}

void meaning_write(Buffer *out, const Meaning *meaning)
{
    const Kind *kind = &meaning->kind;
    if (meaning->sides) {
        buffer_text(out, "wall on");
        for (Moves sides = meaning->sides; sides;)
            buffer_printf(out, " %s", direction_name(moves_take(&sides)));
        return;
    }
    if (kind->feature == FLOOR && kind->cost != 1 && !meaning->marker && !meaning->ignored) {
        number_write(out, kind->cost);
        return;
    }
    write_head(out, meaning);
    if (kind->feature == WALL || meaning->ignored)
        return;
    bool may_omit_name = kind->feature == KEY || kind->feature == LOCK;
    if (meaning->name[0] && !(may_omit_name && strcmp(meaning->name, "plain") == 0))
        buffer_printf(out, " %s", meaning->name);
    if (kind->feature == ONEWAY)
        buffer_printf(out, " %s", direction_name(kind->way));
    if (kind->count == NEEDS_ALL)
        buffer_text(out, " needs all");
    else if (kind->count > 1 || kind->spends)
        buffer_printf(out, " %s %u", kind->spends ? "spends" : "needs", MAX(kind->count, 1U));
    if (kind->open)
        buffer_text(out, " open");
    if (kind->cost != 1)
        buffer_printf(out, " cost %s", number_text(kind->cost).text);
    if (kind->toll != 0)
        buffer_printf(out, " toll %s", number_text(kind->toll).text);
    if (meaning_has_lock(meaning)) {
        Meaning lock = {.kind = meaning->lock};
        lock.kind.cost = 1;
        memcpy(lock.name, meaning->lock_name, sizeof lock.name);
        buffer_text(out, ", ");
        meaning_write(out, &lock);
    }
}
