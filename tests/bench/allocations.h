#pragma once

#include <glib.h>

/* How often this thread has asked the C library for memory. */
gsize count_allocations(void);
