// The whole program, as a function that tests can call.
#pragma once

// Returns the exit status.
int cli_run(int argc, char **argv);
