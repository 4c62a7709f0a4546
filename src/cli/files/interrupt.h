// Undoes what a signal would otherwise leave behind: a half-written file, a terminal in another
// mode. The program still dies of the signal, or stops, as its parent expects.
#pragma once

#include <signal.h>

// Creates a new file, which a signal removes until interrupt_forget_file(). There are at most two
// such files at a time, and `path` must last as long. Returns a descriptor, or -1 with errno set.
int interrupt_create_file(const char *path);
void interrupt_forget_file(const char *path);

// Sets the text that a signal writes to standard output before the program ends or stops, and the
// text to write when it continues. NULL writes nothing.
void interrupt_set_terminal(const char *leave, const char *enter);

// Signals wait between these two calls, whichever thread they come to.
sigset_t interrupt_hold(void);
void interrupt_release(const sigset_t *held);
