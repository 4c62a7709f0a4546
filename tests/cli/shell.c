#include "cli/shell.h"

#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

static const char SCRIPT_FRAME[] = "PATH=${DOORPATH%/*}:$PATH; export LC_ALL=C TERM=xterm; "
                                   "unset NO_COLOR; set -o pipefail; "
                                   ". \"$DOORPATH_SOURCE/tests/cli/helpers.sh\"; eval \"$1\"";

static char scratch[4096];

void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    REQUIRE(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

static Buffer read_to_end(int descriptor)
{
    Buffer text = {0};
    char chunk[4096];
    for (ssize_t size; (size = read(descriptor, chunk, sizeof chunk)) > 0;)
        buffer_add(&text, chunk, (size_t)size);
    close(descriptor);
    buffer_string(&text);
    return text;
}

Buffer read_file(const char *path)
{
    int descriptor = open(path, O_RDONLY);
    REQUIRE(descriptor >= 0, "cannot read %s", path);
    return read_to_end(descriptor);
}

void scratch_enter(void)
{
    const char *parent = getenv("TMPDIR");
    (void)snprintf(scratch, sizeof scratch, "%s/doorpath-test-XXXXXX", parent ? parent : "/tmp");
    REQUIRE(mkdtemp(scratch) && chdir(scratch) == 0, "cannot make %s", scratch);
    write_file("open.txt", "S..G\n");
    write_file("lock.txt", "S.LG\n");
    write_file("wall.txt", "S.#G\n");
    write_file("bad.txt", "S?G\n");
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *where)
{
    (void)status, (void)type, (void)where;
    return remove(path);
}

void scratch_leave(void)
{
    REQUIRE(chdir("/") == 0 && nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0,
            "cannot remove %s", scratch);
}

// Takes over the two descriptors, which may be one.
static pid_t start(const char *script, int out, int err)
{
    pid_t child = fork();
    REQUIRE(child >= 0 && out >= 0 && err >= 0, "cannot start bash");
    if (child == 0) {
        // Whoever runs the tests may ignore some, and then bash could not restore them.
        for (int number = 1; number <= SIGTERM; number++)
            (void)signal(number, SIG_DFL);
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(out, STDOUT_FILENO);
        dup2(err, STDERR_FILENO);
        execlp("bash", "bash", "-c", SCRIPT_FRAME, "bash", script, NULL);
        _exit(127);
    }
    close(out);
    if (err != out)
        close(err);
    return child;
}

static int finish(pid_t child)
{
    int status = 0;
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static void judge(Example example, int exit, Buffer out, Buffer err)
{
    const char *printed = buffer_string(&out);
    const char *said = buffer_string(&err);
    bool right = exit == example.exit && (!example.prints || !strcmp(printed, example.prints)) &&
                 (example.says ? strstr(said, example.says) != NULL : !said[0]) &&
                 !strstr(said, "Sanitizer") && !strstr(said, "runtime error");
    REQUIRE(right, "\n$ %.900s\nexit %d (wanted %d)\nprinted: %.900s\nwanted: %.900s\nsaid: %.900s",
            example.script, exit, example.exit, printed, example.prints ? example.prints : "any",
            said);
    buffer_free(&out);
    buffer_free(&err);
    scratch_leave();
}

void expect(Example example)
{
    scratch_enter();
    int flags = O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC;
    int exit = finish(start(example.script, open(".out", flags, 0600), open(".err", flags, 0600)));
    judge(example, exit, read_file(".out"), read_file(".err"));
}

void expect_on_terminal(Example example)
{
    scratch_enter();
    int master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    REQUIRE(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0, "no terminal to be had");
    int terminal = open(ptsname(master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    struct termios modes;
    REQUIRE(tcgetattr(terminal, &modes) == 0, "cannot open the terminal");
    cfmakeraw(&modes);
    tcsetattr(terminal, TCSANOW, &modes);
    ioctl(terminal, TIOCSWINSZ, &(struct winsize){.ws_row = 3, .ws_col = 80});

    pid_t child = start(example.script, terminal, terminal);
    Buffer shown = read_to_end(master);
    // Here `says` is sought in what the terminal shows.
    Buffer said = {0};
    buffer_text(&said, example.says ? shown.items : "");
    judge(example, finish(child), shown, said);
}
