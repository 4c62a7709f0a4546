#include "cli/cli.h"

#include "cli/io/session.h"
#include "cli/options/help.h"
#include "cli/options/parse.h"

static bool print_about(const Options *options, Error *error)
{
    Buffer text = {0};
    if (!options->help)
        buffer_text(&text, "doorpath " DOORPATH_VERSION "\n");
    else if (options->command_typed)
        help_command(&text, options->command);
    else
        help_overview(&text);

    Output out;
    output_adopt(&out, STANDARD_OUTPUT, "standard output");
    bool whole = !text.failed;
    if (whole)
        output_write(&out, buffer_span(&text));
    buffer_free(&text);
    return output_close(&out, true, error) && whole;
}

static int run_command(const Options *options, Console *console)
{
    Session session;
    Error error = {0};
    if (!session_open(&session, options, console, &error) || !options->command->run(&session))
        session_stop(&session, &error);
    return session_close(&session);
}

int cli_run(int argc, char **argv)
{
    Console console;
    console_init(&console);
    Options options = {0};
    Error error = {0};
    int status = EXIT_ERROR;
    bool parsed = system_start(&argc, &argv) && options_parse(&options, argc, argv, &error);
    options.read.nearest_project = &(NearestProject){MUTEX_INIT};
    if (parsed && !options.help && !options.version)
        status = run_command(&options, &console);
    else if (parsed && print_about(&options, &error))
        status = 0;
    else
        console_error(&console, &error);
    console_close(&console);
    options_free(&options);
    return status;
}
