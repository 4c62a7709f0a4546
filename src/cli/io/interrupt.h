// What has to be undone if a signal ends the program: a half-written file, a borrowed terminal.
// The program still dies of the signal, as its parent expects.
#pragma once

// Creates a new file, which a signal removes until interrupt_forget_file(). There is one such file
// at a time, and `path` must last as long. Returns a descriptor, or -1 with errno set.
int interrupt_create_file(const char *path);
void interrupt_forget_file(void);

// Text for a signal to write to standard output, or NULL for none.
void interrupt_set_terminal_reset(const char *text);
