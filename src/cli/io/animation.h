// Frames shown one over another on the terminal's alternate screen.
#pragma once

#include "cli/io/session.h"

// Whether ascii frames go to a terminal that can move its cursor.
bool animation_is_possible(const Session *session);

// A signal restores the terminal too. End the animation even after a failure.
bool animation_begin(Session *session);
void animation_end(Session *session);

// Shows as many of the frame's lines as fit, always with the last, and waits for --delay.
bool animation_show(Session *session, Span frame);
