#include "cli/options/parse.h"

#include "cli/files/paths.h"
#include "cli/options/option_table.h"

#include <getopt.h>

// What getopt_long returns for an operand, and for the first long option.
enum { OPERAND = 1, FIRST_LONG = 256 };

#define NO_FORMAT ((Format)FORMAT_COUNT)

typedef struct {
    struct option longs[OPTION_COUNT + 1];
    char letters[2 * OPTION_COUNT + 3];
    bool help_is_command; // and not an option
} Parser;

static void parser_init(Parser *parser)
{
    // "-" keeps operands in order, and ":" leaves the messages to us.
    *parser = (Parser){.letters = "-:"};
    char *letter = parser->letters + 2;
    for (int i = 0; i < OPTION_COUNT; i++) {
        const Option *option = &OPTIONS[i];
        parser->longs[i] =
            (struct option){option->name, option->value != NULL, .val = FIRST_LONG + i};
        if (option->letter)
            *letter++ = option->letter;
        if (option->letter && option->value)
            *letter++ = ':';
    }
}

static const Option *find_letter(const char *word, int letter, Error *error)
{
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (option->letter == letter)
            return option;
    error_set(error, ERROR_USAGE, (Place){0}, "unknown option %.*s; see doorpath --help",
              SPAN_SHOWN(span_of(word)));
    return NULL;
}

// `code` is what getopt_long made of `word`.
static bool take_option(Options *options, const char *word, int code, Error *error)
{
    bool faulty = code == '?' || code == ':';
    const Option *option = word[1] == '-' ? option_find_long(word, error)
                                          : find_letter(word, faulty ? optopt : code, error);
    if (!option)
        return false;
    if (faulty && option->value)
        return fail(error, ERROR_USAGE, "--%s needs a value: --%s %s", option->name, option->name,
                    option->value);
    if (faulty)
        return fail(error, ERROR_USAGE, "--%s takes no value; leave out the '='", option->name);
    options->given[option - OPTIONS] = true;
    return option_apply(option, optarg, options, error);
}

static bool take_operand(Options *options, Parser *parser, const char *word)
{
    if (options->command_typed || options->operands.count > 0)
        return array_push(&options->operands, word);
    const Command *command = command_named(word);
    if (!options->help && strcmp(word, "help") == 0)
        return options->help = parser->help_is_command = true;
    if (command) {
        options->command = command;
        return options->command_typed = true;
    }
    return array_push(&options->operands, word);
}

static bool take_words(Options *options, Parser *parser, int argc, char **argv, Error *error)
{
    optind = 0; // starts getopt_long afresh
    for (;;) {
        const char *word = argv[MAX(optind, 1)];
        int code = getopt_long(argc, argv, parser->letters, parser->longs, NULL);
        if (code == -1)
            break;
        if (code == OPERAND ? !take_operand(options, parser, word)
                            : !take_option(options, word, code, error))
            return false;
    }
    for (int i = optind; i < argc; i++)
        if (!array_push(&options->operands, argv[i]))
            return false;
    return true;
}

static bool check_command_word(const Options *options, Error *error)
{
    if (options->command_typed || options->operands.count < 2)
        return true;
    const char *word = options->operands.items[0];
    Suggestion near = {.typed = span_of(word)};
    for (int i = 0; i < COMMAND_COUNT; i++)
        suggestion_consider(&near, COMMANDS[i].name);
    if (near.best && !path_exists(word))
        return fail(error, ERROR_USAGE, "'%s' is neither a command nor a file; did you mean %s?",
                    word, near.best);
    return true;
}

static bool check_options_apply(const Options *options, Error *error)
{
    for (int i = 0; i < OPTION_COUNT; i++) {
        const Option *option = &OPTIONS[i];
        if (options->given[i] && !option_applies(option, options->command))
            return fail(error, ERROR_USAGE,
                        "--%s does not apply to %s; leave it out, or use it with doorpath %s",
                        option->name, options->command->name,
                        COMMANDS[__builtin_ctz(option->commands)].name);
    }
    return true;
}

static bool check_operands(const Options *options, Error *error)
{
    const Command *command = options->command;
    size_t count = options->operands.count;
    if (count == 0)
        return fail(error, ERROR_USAGE,
                    "no map is given: doorpath %s [OPTIONS] %s; see doorpath --help", command->name,
                    command->operands);

    int readers = path_is_dash(options->queries) + path_is_dash(options->target_moves) +
                  (command == &COMMANDS[COMMAND_WALK]);
    EACH(const char *, operand, &options->operands)
        readers += path_is_dash(*operand);
    if (readers > 1)
        return fail(error, ERROR_USAGE,
                    "standard input can be read only once; give the map as a file");
    return true;
}

static bool check_conflicts(const Options *options, Error *error)
{
    if (options->min_cost > options->max_cost)
        return fail(error, ERROR_USAGE, "--min-cost is above --max-cost; swap them");
    if (options->flee && options->target_moves)
        return fail(error, ERROR_USAGE, "--flee and --target-moves both move the target; keep one");
    if (options->queries && options->from.count + options->to.count > 0)
        return fail(error, ERROR_USAGE, "--queries gives the ends; leave out --from and --to");
    return true;
}

// Without --format, a name that promises a format gets it, or is refused.
static bool choose_format(Options *options, Error *error)
{
    static const char *const EXTENSIONS[FORMAT_COUNT] = {[FORMAT_JSON] = ".json .jsonl",
                                                         [FORMAT_TSV] = ".tsv",
                                                         [FORMAT_CSV] = ".csv",
                                                         [FORMAT_DOT] = ".dot .gv",
                                                         [FORMAT_PNG] = ".png"};
    const Command *command = options->command;
    Place place = {.file = options->output};
    options->format = options_split_results(options) ? FORMAT_PNG : command->default_format;
    if (!options->output)
        return true;
    if (path_has_extension(options->output, ".jpg .jpeg .gif .bmp .webp .svg .pbm .pgm .ppm"))
        return fail_at(error, ERROR_USAGE, place,
                       "pictures are written only as PNG; end the name in .png");
    for (unsigned format = 0; format < FORMAT_COUNT; format++)
        if (EXTENSIONS[format] && path_has_extension(options->output, EXTENSIONS[format]))
            options->format = (Format)format;
    if (options->format == FORMAT_CSV && command->formats >> FORMAT_TSV & 1)
        return fail_at(error, ERROR_USAGE, place,
                       "%s writes no CSV; for a spreadsheet, end the name in .tsv", command->name);
    return true;
}

static bool settle_format(Options *options, Error *error)
{
    const Command *command = options->command;
    if (options->format == NO_FORMAT && !choose_format(options, error))
        return false;
    bool pictures_apart = options->output && options->out_dir;
    if (pictures_apart && options->format == FORMAT_PNG)
        return fail(error, ERROR_USAGE,
                    "--out-dir takes the pictures, so -o takes the results; "
                    "give it a name such as results.json");
    options->draws = pictures_apart || options->format == FORMAT_PNG;
    return command->formats >> options->format & 1 ||
           fail(error, ERROR_USAGE, "%s has no %s format; give --format %s", command->name,
                format_name(options->format), option_list_formats(command->formats).text);
}

bool options_parse(Options *options, int argc, char **argv, Error *error)
{
    *options = (Options){.command = &COMMANDS[COMMAND_SOLVE],
                         .read = DEFAULT_READ_OPTIONS,
                         .format = NO_FORMAT,
                         .max_cost = INFINITY,
                         .range = INFINITY,
                         .replan = 5,
                         .ticks = 1000,
                         .delay = 100};
    Parser parser;
    parser_init(&parser);
    if (!take_words(options, &parser, argc, argv, error))
        return false;
    if (parser.help_is_command && !options->command_typed && options->operands.count > 0)
        return fail(error, ERROR_USAGE, "there is no command '%s'; doorpath help lists them",
                    options->operands.items[0]);
    if (options->help || options->version)
        return true;
    if (!check_command_word(options, error) || !check_options_apply(options, error))
        return false;
    if (!check_operands(options, error) || !check_conflicts(options, error))
        return false;
    return settle_format(options, error);
}

void options_free(Options *options)
{
    array_free(&options->operands);
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        option_clear_list(option, options);
    for (int kind = 0; kind < FINDING_KIND_COUNT; kind++)
        array_free(&options->ignored_at[kind]);
}
