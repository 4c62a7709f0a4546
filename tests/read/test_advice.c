// Advice is judged by pasting it: the options that a message offers must give the intended map.
#include "examples.h"

#include "base/number.h"

typedef struct {
    Legend legend;
    ReadOptions options;
} Pasted;

// Applies every whole option in the message.
static void paste(Pasted *pasted, const char *said)
{
    Error error;
    pasted->options.legend = &pasted->legend;
    for (const char *at = said; (at = strstr(at, " --")); at++) {
        Span rest = span_of(at);
        Span option = span_next_word(&rest, " \n");
        Span value = span_next_word(&rest, span_is(option, "--tile") ? "\n" : " \n;");
        long long number = 0;
        if (span_is(option, "--tile") && span_starts_with(value, " '")) {
            Span entry = span_from(value, 2);
            ck_assert(legend_add_entry(&pasted->legend, span_next_word(&entry, "'"), &error));
        } else if (span_is(option, "--legend")) {
            char *name = strndup(value.data, value.size);
            ck_assert(legend_add_preset(&pasted->legend, name, &error));
            free(name);
        } else if (span_is(option, "--input") && span_is(value, "text")) {
            pasted->options.format = "text";
        } else if (number_parse_whole(value, &number)) {
            *(span_is(option, "--threshold") ? &pasted->options.threshold
                                             : &pasted->options.tolerance) = (int)number;
        }
    }
}

// Reads the file, pastes what is said, and expects this map with no further doubt.
static void expect_advice_works(Span file, const char *legend, const char *shown)
{
    Outcome outcome;
    outcome_read(&outcome, file, legend, DEFAULT_READ_OPTIONS);
    ck_assert_msg(strstr(buffer_string(&outcome.said), " --"), "no advice: %s", outcome.said.items);
    Pasted pasted = {.options = DEFAULT_READ_OPTIONS};
    ck_assert(outcome_add_legend(&pasted.legend, legend, &(Error){0}));
    paste(&pasted, outcome.said.items);
    Outcome second;
    outcome_read(&second, file, NULL, pasted.options);
    ck_assert_msg(strcmp(buffer_string(&second.shown), shown) == 0 &&
                      !strstr(buffer_string(&second.said), " --"),
                  "after '%s': got '%s' %s", outcome.said.items, second.shown.items,
                  second.said.items);
    outcome_free(&second);
    outcome_free(&outcome);
    legend_free(&pasted.legend);
}

#define ROOM "# # # # # / # S . G # / # # # # #"

// clang-format off
static const char *const TEXTS[][3] = {
    {"*****\n*A B*\n*****\n", ROOM},
    {"ooooo\noS Go\nooooo\n", ROOM},
    {"WWWWW\nWP_FW\nWWWWW\n", ROOM},
    {"+++++\n+S G+\n+++++\n", ROOM},
    {"11111\n1S G1\n11111\n", ROOM},
    {"11111\n12031\n11111\n", ROOM},
    {"00000\n0S1G0\n00000\n", ROOM},
    {"#####\n#o X#\n#####\n", ROOM},
    {"🧱🧱🧱🧱🧱\n🧱🐭⬜🧀🧱\n🧱🧱🧱🧱🧱\n", ROOM},
    {"+---+\n|S.G|\n+---+\n", ROOM},
    {"wall,wall,wall,wall,wall\nwall,start,grass,exit,wall\nwall,wall,wall,wall,wall\n", ROOM},
    {"1,1,1,1,1\n1,S,0,G,1\n1,1,1,1,1\n", ROOM, "0=floor"},
    {"1,0,0\n1,1,0\n0,1,1\n", ". # # / . . # / # . ."},
    {"0,1,0\n0,0,0\n1,1,0\n", ". # . / . . . / # # ."},
    {"0 0 0 0\n0 255 255 0\n0 0 0 0\n", "# # # # / # . . # / # # # #"},
    {"+-+-+\n|* $|\n+-+-+\n", "S G"},
    {"2,3,-1\n4,-1,2\n5,3,2\n", "2 3 # / 4 # 2 / 5 3 2"},
    {"-1,-1,17\n-1,42,17\n-1,-1,42\n", ". . # / . # # / . . #"},
    {"1.5 inf 2\n2 NaN 3\n", "1.5 # 2 / 2 # 3"},
    {"S--#\n-#--\n---G\n", "S . . # / . # . . / . . . G"},
    {"------\n|.@.K+\n|.L..|\n------\n", "# # # # # # / # . S . . D / # . # . . # / # # # # # #"},
    {"%%%%%\n%P1.%\n%%%%%\n", ROOM},
    {"@.a.A.b\n", "S . K:a . L:a . K:b"},
    {"<.E.>\n", "S . . . G", "<=start\n>=goal"},
};
// clang-format on

TEST_EACH(pasted_advice_reads_the_text, LENGTH(TEXTS))
{
    expect_advice_works(span_of(TEXTS[_i][0]), TEXTS[_i][2], TEXTS[_i][1]);
}

// clang-format off
TEST_EXAMPLES(a_doubt_keeps_the_reading,
    {"+++\n+S+\n+++\n", "D D D / D S D / D D D", "map:1:1: '+' fills the border"},
    {"<E>\n", "S G G", "map:1:2: 'E' is still a goal", "<=start\n>=goal"})

TEST_EXAMPLES(a_clean_map_raises_no_doubt,
    {"#+#\n+S+\n#+#\n", "# D # / D S D / # D #"},
    {"111\n191\n111\n", ". . . / . 9 . / . . ."},
    {"1,1,1\n1,1,1\n1,1,1\n", ". . . / . . . / . . ."},
    {"+++\n+S+\n+++\n", "D D D / D S D / D D D", NULL, "+=door"},
    {"SEG\n", "S G G", NULL, ">=goal"})
// clang-format on
