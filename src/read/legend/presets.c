// The legends that --legend knows by name.
#include "read/legend/legend.h"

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
     "+ S = door\n"
     "# { \\ < > = floor\n"
     "} = 5\n"},
    {"pacman",
     "P = start\n"
     ". = goal\n"
     "G o = floor\n"},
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

bool legend_add_preset(Legend *legend, const char *name, Error *error)
{
    const Preset *preset = find_preset(name);
    if (!preset)
        return fail(error, ERROR_INPUT,
                    "'%.60s' is not a preset; use binary, letters, nethack or pacman", name);
    return legend_add_file(legend, span_of(preset->text), name, error);
}
