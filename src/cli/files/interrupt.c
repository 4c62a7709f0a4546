#include "cli/files/interrupt.h"

#include "base/compiler.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

// A handler may run on any thread. It takes this lock, so that no file can be made between its
// cleaning up and the program's end.
static atomic_flag busy = ATOMIC_FLAG_INIT;
static const char *unfinished_files[2];
static const char *leave_terminal;
static const char *enter_terminal;
static bool handlers_installed;

static void lock(void)
{
    while (atomic_flag_test_and_set(&busy))
        continue;
}

static bool put(const char *text)
{
    return !text || write(STDOUT_FILENO, text, strlen(text)) >= 0;
}

static void handle_signal(int number)
{
    int interrupted_errno = errno;
    lock();
    for (size_t i = 0; number != SIGTSTP && i < LENGTH(unfinished_files); i++)
        if (unfinished_files[i])
            unlink(unfinished_files[i]);
    put(leave_terminal);

    struct sigaction ours;
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    (void)raise(number);
    sigset_t raised;
    sigemptyset(&raised);
    sigaddset(&raised, number);
    pthread_sigmask(SIG_UNBLOCK, &raised, NULL);

    // Only Ctrl-Z gets here, once the shell has brought the program back.
    pthread_sigmask(SIG_BLOCK, &raised, NULL);
    sigaction(number, &ours, NULL);
    put(enter_terminal);
    atomic_flag_clear(&busy);
    errno = interrupted_errno;
}

static bool is_harmless(int number)
{
    return number == SIGCHLD || number == SIGCONT || number == SIGURG || number == SIGWINCH ||
           number == SIGTTIN || number == SIGTTOU;
}

// A signal that the parent chose to ignore, as nohup does, stays ignored.
static void install_handlers(void)
{
    struct sigaction action = {.sa_handler = handle_signal, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    for (int number = 1; number < NSIG; number++) {
        struct sigaction old;
        if (!is_harmless(number) && sigaction(number, NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(number, &action, NULL);
    }
    handlers_installed = true;
}

sigset_t interrupt_hold(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    lock();
    if (!handlers_installed)
        install_handlers();
    return before;
}

void interrupt_release(const sigset_t *held)
{
    atomic_flag_clear(&busy);
    pthread_sigmask(SIG_SETMASK, held, NULL);
}

int interrupt_create_file(const char *path)
{
    sigset_t held = interrupt_hold();
    int descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    int reason = errno;
    if (descriptor >= 0)
        unfinished_files[unfinished_files[0] != NULL] = path;
    interrupt_release(&held);
    errno = reason;
    return descriptor;
}

void interrupt_forget_file(const char *path)
{
    sigset_t held = interrupt_hold();
    unfinished_files[unfinished_files[0] != path] = NULL;
    interrupt_release(&held);
}

void interrupt_set_terminal(const char *leave, const char *enter)
{
    sigset_t held = interrupt_hold();
    leave_terminal = leave;
    enter_terminal = enter;
    interrupt_release(&held);
}
