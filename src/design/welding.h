/* Rigid bodies that share pins, and the ways in which they prove to be one body. */
#pragma once

#include "src/design/kit-steps.h"

enum { TR_GROUND = 0 };

typedef struct {
  GPtrArray *bodies;    /* TrKitBody, the ground first; one that is welded to another has no pins */
  GArray *welded_to;    /* guint, by body: itself, or the one that took it in */
  GPtrArray *bodies_at; /* by pin, an array of guint */
} TrWelder;

/* It starts with a ground that has no pins. */
void tr_welder_init(TrWelder *self, guint n_pins);
/* Hands over the bodies, those with no pins too. */
GPtrArray *tr_welder_finish(TrWelder *self);

/* `name` may be NULL. */
guint tr_welder_add(TrWelder *self, const char *name);
/* These take a body's index whether or not it has been welded since. */
TrKitBody *tr_welder_body(const TrWelder *self, guint body);
void tr_welder_attach(TrWelder *self, guint body, guint pin);
void tr_welder_weld(TrWelder *self, guint one, guint other);
gboolean tr_welder_share_a_pin(const TrWelder *self, guint one, guint other);

/* The body that has both pins, or TR_NONE. */
guint tr_welder_find(const TrWelder *self, guint pin, guint other_pin);

/* Bodies that share two pins cannot move against each other. */
void tr_welder_weld_doubly_pinned(TrWelder *self);
/* A triangle of bars on its own is meant as a plate. Triangles that share sides are a truss, which
 * is meant to be built of bars. */
void tr_welder_weld_triangles(TrWelder *self);
