#include "cli/io/interrupt.h"

#include "base/compiler.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

static const int FATAL_SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};

// The handler may run on any thread. It takes this lock for good, so that no file can be made
// between its tidying and the program's end.
static atomic_flag busy = ATOMIC_FLAG_INIT;
static const char *unfinished_file;
static const char *terminal_reset;
static bool handlers_installed;

static void clean_up_and_exit(int number)
{
    while (atomic_flag_test_and_set(&busy))
        continue;
    if (unfinished_file)
        unlink(unfinished_file);
    if (terminal_reset && write(STDOUT_FILENO, terminal_reset, strlen(terminal_reset)) < 0)
        terminal_reset = NULL;
    (void)signal(number, SIG_DFL);
    (void)raise(number);
    sigset_t raised;
    sigemptyset(&raised);
    sigaddset(&raised, number);
    pthread_sigmask(SIG_UNBLOCK, &raised, NULL);
}

// A signal that the parent chose to ignore, as nohup does, stays ignored.
static void install_handlers(void)
{
    struct sigaction action = {.sa_handler = clean_up_and_exit};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < LENGTH(FATAL_SIGNALS); i++) {
        struct sigaction old;
        if (sigaction(FATAL_SIGNALS[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(FATAL_SIGNALS[i], &action, NULL);
    }
    handlers_installed = true;
}

static sigset_t hold_signals(void)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    while (atomic_flag_test_and_set(&busy))
        continue;
    if (!handlers_installed)
        install_handlers();
    return before;
}

static void release_signals(const sigset_t *before)
{
    atomic_flag_clear(&busy);
    pthread_sigmask(SIG_SETMASK, before, NULL);
}

int interrupt_create_file(const char *path)
{
    sigset_t before = hold_signals();
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    int reason = errno;
    unfinished_file = descriptor >= 0 ? path : NULL;
    release_signals(&before);
    errno = reason;
    return descriptor;
}

void interrupt_forget_file(void)
{
    sigset_t before = hold_signals();
    unfinished_file = NULL;
    release_signals(&before);
}

void interrupt_set_terminal_reset(const char *text)
{
    sigset_t before = hold_signals();
    terminal_reset = text;
    release_signals(&before);
}
