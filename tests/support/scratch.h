// A fresh folder for a test to work in, with these maps in it:
//   open.txt  S..G     lock.txt  S.LG     wall.txt  S.#G     bad.txt  S?G
#pragma once

#include "base/buffer.h"
#include "support/test.h"

// Makes the folder with the maps, and goes there; leaving removes it.
void scratch_enter(void);
void scratch_leave(void);

void write_file(const char *path, const char *text);

// The caller frees the buffer, which ends in a NUL that it does not count.
Buffer read_file(const char *path);

// Runs a script of the checkout, such as "tests/live/stream.sh", and returns whether it succeeded.
bool run_script(const char *path, const char *argument);
