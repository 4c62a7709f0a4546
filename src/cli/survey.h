// Does the same to every map that the operands stand for, on several threads.
#pragma once

#include "cli/crew.h"

typedef void MapChore(const Session *session, const Source *source, Worker *worker, Report *report);

// Called on the main thread for each source in turn. It passes the source to survey_queue(), or
// drains the crew and deals with the source itself.
typedef bool Assigner(Crew *crew, Source *source);
Assigner survey_queue;

bool survey_run(Session *session, MapChore *chore, Assigner *assign);
