#pragma once

#include "solvers/state.h"

/* Zeroed, with one to spare. `memory` is an array that frees what it holds. */
gpointer tr_allocate(GPtrArray *memory, gsize n, gsize size);
#define TR_ALLOCATE(memory, type, n) ((type *)tr_allocate(memory, n, sizeof(type)))

/* With room for any of an array of TrBlock. Returns the most columns that one has. */
gsize tr_workspace_init(TrWorkspace *work, const GPtrArray *blocks, GPtrArray *memory);
