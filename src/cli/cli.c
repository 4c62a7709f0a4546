#include "cli/cli.h"

#include "cli/io/summary.h"
#include "cli/options/help.h"
#include "cli/options/parse.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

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
    output_adopt(&out, STDOUT_FILENO, "standard output");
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
    if (!session.stopped)
        summary_print(&session);
    return session_close(&session);
}

// Were one of the three left closed, the next file to be opened would take its place. Opened the
// wrong way round, each still fails as a closed one does.
static void reserve_standard_descriptors(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            (void)open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int cli_run(int argc, char **argv)
{
    // A file past its size limit is then a failed write, which leaves nothing half done.
    (void)signal(SIGXFSZ, SIG_IGN);
    reserve_standard_descriptors();

    Console console;
    console_init(&console);
    Options options;
    Error error = {0};
    int status = EXIT_ERROR;
    bool parsed = options_parse(&options, argc, argv, &error);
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
