// The legends that are known by name. Those of games follow the symbols of their level files.
#include "read/legend/legend.h"

#include "read/stream/encoding.h"

#define LETTER(small, capital) #small " = key " #small "\n" #capital " = locked " #small "\n"

typedef struct {
    const char *name;
    const char *text;
} Preset;

// clang-format off
static const Preset PRESETS[] = {
    {"binary",
     "0 = floor\n"
     "1 = wall\n"},
    {"letters",
     LETTER(a, A) LETTER(b, B) LETTER(c, C) LETTER(d, D) LETTER(e, E) LETTER(f, F) LETTER(g, G)
     LETTER(h, H) LETTER(i, I) LETTER(j, J) LETTER(k, K) LETTER(l, L) LETTER(m, M) LETTER(n, N)
     LETTER(o, O) LETTER(p, P) LETTER(q, Q) LETTER(r, R) LETTER(s, S) LETTER(t, T) LETTER(u, U)
     LETTER(v, V) LETTER(w, W) LETTER(x, X) LETTER(y, Y) LETTER(z, Z)
     "@ = start\n"},
    {"nethack",
     "- | space = wall\n"
     "L T F Z x = wall\n"            // lava, tree, iron bars, wall of lava, outside the level
     "+ S H = door\n"                // door, secret door, secret corridor
     "# { \\ < > = floor\n"          // corridor, fountain, throne, stairs
     "K I A C B _ ^ = floor\n"       // sink, ice, air, cloud, boundary, altar, trap
     "} P W = 5\n"},                 // moat, pool, water
    {"pacman",
     "P = start\n"
     ". = goal\n"
     "G 1 2 3 4 o = floor\n"},
};
// clang-format on

static const Preset *find_preset(const char *name)
{
    for (const Preset *preset = PRESETS; preset < PRESETS + LENGTH(PRESETS); preset++)
        if (strcmp(preset->name, name) == 0)
            return preset;
    return NULL;
}

bool legend_is_preset(const char *name)
{
    return find_preset(name) != NULL;
}

bool legend_preset_meaning(const char *name, const char *symbol, Meaning *meaning)
{
    for (Span rest = span_of(find_preset(name)->text); rest.size > 0;) {
        Span line = text_next_line(&rest);
        bool found = false;
        for (Span word; !span_is(word = span_next_word(&line, " "), "=");)
            found |= span_is(word, symbol);
        if (found)
            return !meaning_try_parse(line, meaning, &(Span){0});
    }
    return false;
}

bool legend_add_preset(Legend *legend, const char *name, Error *error)
{
    const Preset *preset = find_preset(name);
    if (!preset)
        return fail(error, ERROR_INPUT,
                    "'%.60s' is not a preset; use binary, letters, nethack or pacman", name);
    return legend_add_file(legend, span_of(preset->text), name, error);
}
