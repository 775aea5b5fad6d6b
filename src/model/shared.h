/* Bulk arrays are counted references. Once one has two owners nobody changes it, so undo and other
 * threads keep versions of a mesh at the cost of only what differs. */
#pragma once

#include <glib.h>

/* Zeroed, with one item to spare, which vector code may read. */
#define tr_shared_new(Type, n) ((Type *)g_atomic_rc_box_alloc0(((gsize)(n) + 1) * sizeof(Type)))

/* These three take NULL too. */
#define tr_shared_ref(array) ((array) ? g_atomic_rc_box_acquire(array) : NULL)
#define tr_shared_clear(address) g_clear_pointer(address, g_atomic_rc_box_release)
#define tr_shared_copy(array)                                                                      \
  ((array) ? g_atomic_rc_box_dup(g_atomic_rc_box_get_size(array), array) : NULL)
