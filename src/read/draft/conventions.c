#include "read/draft/conventions.h"

#include "base/compiler.h"

// No word below is longer, which spares looking up whole rows of a map.
enum { LONGEST_WORD = 15 };

static const struct {
    const char *meaning;
    const char *words;
} WORDS[] = {
    {"wall",
     "wall walls block blocked obstacle solid rock stone brick tree mountain lava closed inf "
     "+inf -inf infinity np.inf math.inf float('inf') float(\"inf\") nan n/a #n/a true"},
    {"floor", "floor empty free open path road grass ground sand dirt space blank air false"},
    {"start", "start source begin entry entrance player spawn"},
    {"goal", "goal end exit finish target destination dest"},
    {"door", "door"},
    {"locked", "lock locked"},
    {"key", "key"},
    {"5", "water swamp mud"},
};

static const struct {
    const char *meaning;
    const char *symbols;
} SYMBOLS[] = {
    {"wall", "W w ■ ▓ ▒ ▀ ▄ ▌ ▐ ▇ ◼ ⬛ 🧱 🌲 🌳 🟫 ∞"},
    {"floor", "0 -1 O o _ - , ' ` · • □ ░ ◻ ⬜"},
    {"start", "A a P p I i M m R r < 🚶 🐭 🟢 🟩"},
    {"goal", "B b F f Z z T t X x C $ > ! 🏁 🚩 🧀 🔴 🟥"},
};

static bool is_listed(Span symbol, const char *list, bool any_case)
{
    Span rest = span_of(list);
    for (Span word; (word = span_next_word(&rest, " ")).size > 0;)
        if (any_case
                ? word.size == symbol.size && strncasecmp(word.data, symbol.data, word.size) == 0
                : span_equals(word, symbol))
            return true;
    return false;
}

const char *convention_for_word(Span word)
{
    if (word.size <= 2 || word.size > LONGEST_WORD)
        return NULL;
    for (size_t i = 0; i < LENGTH(WORDS); i++)
        if (is_listed(word, WORDS[i].words, true))
            return WORDS[i].meaning;
    return NULL;
}

bool convention_suits(Span symbol, const char *meaning)
{
    for (size_t i = 0; i < LENGTH(SYMBOLS); i++)
        if (strcmp(SYMBOLS[i].meaning, meaning) == 0)
            return is_listed(symbol, SYMBOLS[i].symbols, false);
    return false;
}
