// Finds the few objects of a map that a reference may mean, so that following every reference takes
// no longer than reading the objects did.
//
// For each kind of question there is a table of the members, sorted by a hash: of where they stand,
// of a text that a selector looks at, or for a pattern of each run of so many letters in that text.
// A table is made when it is first asked. Hashes can collide, so the caller tests each candidate.
#pragma once

#include "base/interner.h"
#include "read/editors/legend/selector.h"
#include "read/editors/model/project.h"

typedef struct {
    uint64_t hash;
    size_t member;
} MemberKey;
typedef ARRAY(MemberKey) MemberTable;

// In the order of the members, each once.
typedef struct {
    const MemberKey *items;
    size_t count;
} Candidates;

// Set the first two, and zero the rest.
typedef struct {
    const MapMember *members;
    size_t count;
    Interner questions;
    ARRAY(MemberTable) tables; // by question
} MemberIndex;

// These look only `among` some of the members, and return false when memory is out.
bool member_index_select(MemberIndex *index, const Selector *selector, Slice among,
                         Candidates *found);
bool member_index_at(MemberIndex *index, Spot stands, Slice among, Candidates *found);

void member_index_free(MemberIndex *index);
