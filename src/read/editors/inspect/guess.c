#include "read/editors/inspect/guess.h"

#include "base/number.h"

#include <ctype.h>
#include <stdio.h>

typedef struct {
    const char *words;
    const char *meaning;
} WordGuess;

#define DOORS "door gate lock locked portcullis"
#define EXITS "exit portal warp teleport door dest destination target to map level scene"
#define KEYS "key keycard"
#define WALLS                                                                                   \
    "wall solid block blocked blocking blocker collision collide collider obstacle impassable " \
    "unwalkable barrier boundary fence"

// The first that fits is taken.
static const WordGuess OF_GROUND[] = {
    {"shadow decor decoration deco top overlay background bg", ""},
    {WALLS, "wall"},
    {"bridge", "floor"},
    {"lava pit hole void chasm cliff rock boulder tree", "wall"},
    {"water swamp mud river", "5"},
    {"floor ground grass path road sand walkable carpet ladder", "floor"},
};

static const WordGuess OF_NAMES[] = {
    {"enemy monster mob npc item camera", ""},
    {"lock locked", "locked"},
    {DOORS, "door"},
    {KEYS, "key"},
    {"start spawnpoint player hero entrance", "start"},
    {"goal exit finish end win victory", "goal"},
};

static const WordGuess OF_REFERRERS[] = {
    {"button switch lever plate trigger " KEYS, "opens"},
    {"pit hole trapdoor warp", "warp"},
    {"stair staircase ladder portal teleport teleporter door exit entrance elevator", "link"},
};

static const WordGuess OF_CONVEYORS[] = {
    {"up north", "oneway N"},
    {"right east", "oneway E"},
    {"down south", "oneway S"},
    {"left west", "oneway W"},
};

// Words end at anything but a letter, and before a capital that follows a small letter.
static Span next_word(const char **text)
{
    while (**text && !isalpha((uint8_t) * *text))
        ++*text;
    const char *start = *text;
    while (isalpha((uint8_t) * *text) &&
           !(*text > start && isupper((uint8_t) * *text) && islower((uint8_t)(*text)[-1])))
        ++*text;
    return (Span){start, (size_t)(*text - start)};
}

// In the singular or the plural.
static bool has_word(const char *name, const char *words)
{
    for (Span word; (word = next_word(&name)).size > 0;) {
        size_t stem = word.size - (tolower((uint8_t)word.data[word.size - 1]) == 's');
        Span rest = span_of(words);
        for (Span known; (known = span_next_word(&rest, " ")).size > 0;)
            if ((known.size == word.size || known.size == stem) &&
                strncasecmp(known.data, word.data, known.size) == 0)
                return true;
    }
    return false;
}

static const char *look_up(const char *name, const WordGuess *guesses, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (has_word(name, guesses[i].words))
            return guesses[i].meaning;
    return "";
}

static MeaningGuess make_guess(const char *meaning, const Property *property)
{
    MeaningGuess guess;
    (void)snprintf(guess.text, sizeof guess.text, property ? "%.10s {%.60s}" : "%s", meaning,
                   property ? property->name : "");
    for (char *at = strchr(guess.text, '{'); property && at && *at; at++)
        *at = (char)((uint8_t)*at <= ' ' ? '_' : *at);
    return guess;
}

// The first property that is set and is a reference, or has one of these words in its name or in
// its value.
static const Property *find_property(const Thing *thing, const char *in_name, const char *in_value)
{
    for (int owner = OF_OBJECT; owner >= OF_TILESET; owner--) {
        Properties all = thing_properties_of(thing, (PropertyOwner)owner);
        EACH(const Property, property, &all) {
            bool refers = property->type == PROPERTY_REFERENCE || property->type == PROPERTY_POINT;
            bool is_word = !refers && strcmp(property->value, "true") != 0;
            bool fits = in_name    ? is_word && has_word(property->name, in_name)
                        : in_value ? is_word && has_word(property->value, in_value)
                                   : refers;
            // A meaning cannot refer to a property with one of these in its name.
            if (fits && property_has_value(property) && !strpbrk(property->name, ",{}=/"))
                return property;
        }
    }
    return NULL;
}

MeaningGuess guess_for_layer(const LayerInfo *layer)
{
    // What LDtk's rules draw only shows an IntGrid, which says more.
    if (layer->type == LAYER_RULE_TILES)
        return make_guess("ignore", NULL);
    // "Doors" holds doors, but "Above player" holds no player.
    const char *rest = layer->name;
    (void)next_word(&rest);
    bool is_one_word = next_word(&rest).size == 0;
    const char *meaning = look_up(layer->name, OF_GROUND, LENGTH(OF_GROUND));
    if (!meaning[0] && is_one_word && layer->type != LAYER_GROUP)
        meaning = look_up(layer->name, OF_NAMES, LENGTH(OF_NAMES));
    // Cells with no meaning are floor anyway, and a layer that said so would hide walls below it.
    bool is_plain = strcmp(meaning, "floor") == 0 && !has_word(layer->name, "bridge");
    return make_guess(is_plain && layer->type != LAYER_INT_GRID ? "ignore" : meaning, NULL);
}

static const char *look_up_any(const char *name)
{
    const char *meaning = look_up(name, OF_NAMES, LENGTH(OF_NAMES));
    return meaning[0] ? meaning : look_up(name, OF_GROUND, LENGTH(OF_GROUND));
}

MeaningGuess guess_for_property(const Property *property)
{
    if (!property_is_set(property))
        return make_guess(
            property->value[0] && has_word(property->name, "walkable passable") ? "wall" : "",
            NULL);
    if (strcmp(property->value, "true") == 0)
        return make_guess(has_word(property->name, "walkable") ? "" : look_up_any(property->name),
                          NULL);
    bool says_what_it_is = has_word(property->name, "entity tile kind object terrain category");
    return make_guess(says_what_it_is ? look_up_any(property->value) : "", NULL);
}

MeaningGuess guess_for_name(const char *name, const Thing *thing)
{
    const Property *property = find_property(thing, NULL, NULL);
    const char *meaning = look_up(name, OF_REFERRERS, LENGTH(OF_REFERRERS));
    if (property && meaning[0])
        return make_guess(meaning, property);

    bool is_door = has_word(name, DOORS);
    if (is_door)
        property = find_property(thing, "key lock locked need require required color colour", NULL);
    else if (has_word(name, KEYS))
        property = find_property(thing, "key name id kind color colour door open unlock", NULL);
    else
        property = find_property(thing, NULL, KEYS);
    if (property)
        return make_guess(is_door ? "locked" : "key", property);

    if (has_word(name, "conveyor conveyer oneway arrow ledge"))
        return make_guess(look_up(name, OF_CONVEYORS, LENGTH(OF_CONVEYORS)), NULL);
    return make_guess(look_up_any(name), NULL);
}

MeaningGuess guess_for_int_grid(const Thing *value)
{
    MeaningGuess guess = guess_for_name(thing_label(value), value);
    if (!guess.text[0])
        guess = guess_for_layer(value->layer);
    // The value that a new layer starts with is nearly always used for walls.
    return guess.text[0] ? guess : make_guess(value->global_id == 1 ? "wall" : "floor", NULL);
}

// "dest_x" and "destX" both have the word x.
static const Property *find_coordinate(const Thing *thing, const char *axis, double *number)
{
    const Property *property = find_property(thing, axis, NULL);
    return property && number_parse(span_of(property->value), '.', number) ? property : NULL;
}

// Where the walker lands: at coordinates, on a thing that a property names, or else on one that
// names the map that it comes from.
static void guess_place(const Thing *thing, const Property *map, char *place, size_t room)
{
    enum { LIKELIER_PIXELS = 200 };
    Spot at = {0};
    const Property *x = find_coordinate(thing, "x", &at.x);
    const Property *y = find_coordinate(thing, "y", &at.y);
    const Property *spot = find_property(thing, "spawn spot point entry marker anchor", NULL);
    const Property *id = find_property(thing, "id", NULL);
    const Property *door = find_property(thing, "portal object", NULL);
    const Property *entrance = find_property(thing, "entrance door", NULL);
    if (x && y)
        (void)snprintf(place, room, "{%.30s},{%.30s}%s", x->name, y->name,
                       MAX(at.x, at.y) > LIKELIER_PIXELS ? " px" : "");
    else if (door && number_parse(span_of(door->value), '.', &at.x))
        (void)snprintf(place, room, "id:{%.30s}", door->name);
    else if (spot && spot != map)
        (void)snprintf(place, room, "name:{%.30s}", spot->name);
    else if (map && id && id != map)
        (void)snprintf(place, room, "prop:%.20s:{map}+prop:%.20s:{%.20s}", map->name, id->name,
                       id->name);
    else if (entrance && entrance != map)
        (void)snprintf(place, room, "name:{%.30s}", entrance->name);
    else
        (void)snprintf(place, room, "prop:%.30s:{map}", map ? map->name : "*");
}

// For a value such as "cave:1,0", "cave.tmx#gate" or "teleport cave.tmx,1,0,0.3".
static bool guess_packed(const Property *property, PropertyOwner owner, const Exits *exits,
                         PortalGuess *guess)
{
    Span rest = span_of(property->value);
    Span map = span_next_word(&rest, ",:# ");
    while (map.size > 0 && !exits->names_a_map(exits->names, map))
        map = span_next_word(&rest, ",:# ");
    Span mark = {map.data + map.size, map.size > 0 && map.data[map.size]};
    Span first = span_next_word(&rest, ",:# ");
    Span second = span_next_word(&rest, ",:# ");
    bool has_numbers =
        number_parse(first, '.', &(double){0}) && number_parse(second, '.', &(double){0});
    if (!has_numbers && !(span_is(mark, "#") && first.size > 0))
        return false;
    // Scripts number their lines, as in act1 and act2.
    size_t name_size = strcspn(property->name, "0123456789");
    (void)snprintf(guess->selector, sizeof guess->selector, "prop:%.*s%s:%.*s{m}%.*s%s%.*s%s%s",
                   (int)MIN(name_size, 40), property->name, property->name[name_size] ? "*" : "",
                   (int)MIN(map.data - property->value, 60), property->value, (int)mark.size,
                   mark.data, has_numbers ? "{x}" : "{spot}", has_numbers, first.data + first.size,
                   has_numbers ? "{y}" : "",
                   span_trim(rest).size || map.data > property->value ? "*" : "");
    (void)snprintf(guess->meaning.text, sizeof guess->meaning.text, "portal {m} at %s",
                   has_numbers         ? "{x},{y}"
                   : owner == OF_LAYER ? "layer:{spot}"
                                       : "name:{spot}");
    return true;
}

// A game that draws its exits as layers draws its entries so too. The capture keeps the line off
// the values that name a spot.
static bool guess_for_exit_layer(const Property *map, PortalGuess *guess)
{
    (void)snprintf(guess->selector, sizeof guess->selector, "prop:%.100s:{m}", map->name);
    guess->meaning = make_guess("portal {m} at layer:start", NULL);
    return true;
}

bool guess_portal(const Thing *thing, const Exits *exits, PortalGuess *guess)
{
    const Property *map = NULL;
    for (int owner = OF_OBJECT; owner >= OF_LAYER && !map; owner--) {
        Properties all = thing_properties_of(thing, (PropertyOwner)owner);
        EACH(const Property, property, &all) {
            if ((map && has_word(map->name, EXITS)) || !property_is_set(property) ||
                strpbrk(property->name, ",{}=/*:"))
                continue;
            if (guess_packed(property, (PropertyOwner)owner, exits, guess))
                return true;
            // The thing that one arrives on may name the map that one comes from.
            if (exits->names_a_map(exits->names, span_of(property->value)) &&
                !has_word(thing_label(thing), "start spawn player") &&
                !has_word(property->name, "from music") &&
                ((owner != OF_LAYER && !map) || has_word(property->name, EXITS)))
                map = property;
        }
        if (map && owner == OF_LAYER && !thing->id)
            return guess_for_exit_layer(map, guess);
    }
    if (!map && !(thing->name[0] && exits->names_a_map(exits->names, span_of(thing->type))))
        return false;
    char place[90];
    guess_place(thing, map, place, sizeof place);
    (void)snprintf(guess->selector, sizeof guess->selector, "%s:%.100s", map ? "prop" : "name",
                   map ? map->name : thing->name);
    (void)snprintf(guess->meaning.text, sizeof guess->meaning.text, "portal {%.50s} at %s",
                   map ? map->name : "type", place);
    return true;
}
