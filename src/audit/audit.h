// The level audit behind `doorpath check`: what is wrong with a level, with a proof of each claim,
// and a summary of how it is won.
#pragma once

#include "audit/audit_options.h"
#include "audit/audit_outcome.h"

// `audit` starts zeroed, and is to be freed even after a failure.
bool audit_level(Audit *audit, const Map *map, const AuditOptions *options, Error *error);
void audit_free(Audit *audit);

size_t audit_count(const Audit *audit, Severity severity);
