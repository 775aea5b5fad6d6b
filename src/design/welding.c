#include "src/design/welding.h"

static void free_body(TrKitBody *body)
{
  g_array_unref(body->pins);
  g_array_unref(body->guides);
  g_ptr_array_unref(body->names);
  g_free(body);
}

void tr_welder_init(TrWelder *self, guint n_pins)
{
  *self = (TrWelder){g_ptr_array_new_with_free_func((GDestroyNotify)free_body), tr_indices_new(),
                     g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
  for (guint pin = 0; pin < n_pins; pin++)
    g_ptr_array_add(self->bodies_at, tr_indices_new());
  tr_welder_body(self, tr_welder_add(self, NULL))->is_ground = TRUE;
}

GPtrArray *tr_welder_finish(TrWelder *self)
{
  g_array_unref(self->welded_to);
  g_ptr_array_unref(self->bodies_at);
  return self->bodies;
}

guint tr_welder_add(TrWelder *self, const char *name)
{
  TrKitBody *body = g_new(TrKitBody, 1);
  *body = (TrKitBody){.pins = tr_indices_new(),
                      .guides = g_array_new(FALSE, FALSE, sizeof(TrGuide)),
                      .names = g_ptr_array_new()};
  if (name)
    g_ptr_array_add(body->names, (gpointer)name);
  tr_indices_add(self->welded_to, self->bodies->len);
  g_ptr_array_add(self->bodies, body);
  return self->bodies->len - 1;
}

static guint whole_of(const TrWelder *self, guint body)
{
  while (g_array_index(self->welded_to, guint, body) != body)
    body = g_array_index(self->welded_to, guint, body);
  return body;
}

TrKitBody *tr_welder_body(const TrWelder *self, guint body)
{
  return self->bodies->pdata[whole_of(self, body)];
}

static TrIndices bodies_at(const TrWelder *self, guint pin)
{
  return tr_indices_of(self->bodies_at->pdata[pin]);
}

/* None, once it is welded to another. */
static TrIndices pins_of(const TrWelder *self, guint body)
{
  return tr_indices_of(((const TrKitBody *)self->bodies->pdata[body])->pins);
}

void tr_welder_attach(TrWelder *self, guint body, guint pin)
{
  body = whole_of(self, body);
  if (tr_indices_contain(bodies_at(self, pin), body))
    return;
  tr_indices_add(self->bodies_at->pdata[pin], body);
  tr_indices_add(tr_welder_body(self, body)->pins, pin);
}

static void remove_index(GArray *indices, guint index)
{
  for (guint i = indices->len; i-- > 0;)
    if (g_array_index(indices, guint, i) == index)
      g_array_remove_index(indices, i);
}

void tr_welder_weld(TrWelder *self, guint one, guint other)
{
  /* The earlier takes in the later, so the ground stays the ground. */
  const guint kept = MIN(whole_of(self, one), whole_of(self, other));
  const guint lost = MAX(whole_of(self, one), whole_of(self, other));
  if (kept == lost)
    return;
  const TrIndices pins = pins_of(self, lost);
  for (guint i = 0; i < pins.n; i++) {
    remove_index(self->bodies_at->pdata[pins.items[i]], lost);
    tr_welder_attach(self, kept, pins.items[i]);
  }
  TrKitBody *body = tr_welder_body(self, lost);
  g_ptr_array_extend(tr_welder_body(self, kept)->names, body->names, NULL, NULL);
  g_array_set_size(body->pins, 0);
  g_array_index(self->welded_to, guint, lost) = kept;
}

gboolean tr_welder_share_a_pin(const TrWelder *self, guint one, guint other)
{
  const TrIndices pins = pins_of(self, whole_of(self, one));
  for (guint i = 0; i < pins.n; i++)
    if (tr_indices_contain(bodies_at(self, pins.items[i]), whole_of(self, other)))
      return TRUE;
  return FALSE;
}

guint tr_welder_find(const TrWelder *self, guint pin, guint other_pin)
{
  const gboolean is_busier = bodies_at(self, pin).n > bodies_at(self, other_pin).n;
  const TrIndices bodies = bodies_at(self, is_busier ? other_pin : pin);
  for (guint i = 0; i < bodies.n; i++)
    if (tr_indices_contain(pins_of(self, bodies.items[i]), is_busier ? pin : other_pin))
      return bodies.items[i];
  return TR_NONE;
}

/* `met_in` is scratch by body, and `visit` is a number that it does not hold yet. */
static guint find_doubly_pinned(const TrWelder *self, guint body, guint *met_in, guint visit)
{
  const TrIndices pins = pins_of(self, body);
  for (guint i = 0; i < pins.n; i++) {
    const TrIndices others = bodies_at(self, pins.items[i]);
    for (guint k = 0; k < others.n; k++) {
      if (others.items[k] != body && met_in[others.items[k]] == visit)
        return others.items[k];
      met_in[others.items[k]] = visit;
    }
  }
  return TR_NONE;
}

void tr_welder_weld_doubly_pinned(TrWelder *self)
{
  g_autofree guint *met_in = tr_index_map_new(self->bodies->len);
  guint visit = 0;
  for (guint first = 0; first < self->bodies->len; first++)
    for (guint body = first, other = 0;
         (other = find_doubly_pinned(self, body, met_in, visit++)) != TR_NONE;
         body = whole_of(self, body))
      tr_welder_weld(self, body, other);
}

static gboolean is_bar(const TrWelder *self, guint body)
{
  return body != TR_NONE && body != TR_GROUND && pins_of(self, body).n == 2;
}

typedef struct {
  guint n;        /* of triangles that a bar is a side of */
  guint sides[2]; /* the others, in the last of them */
} Triangles;

static Triangles triangles_on(const TrWelder *self, guint bar)
{
  Triangles found = {0};
  const guint *ends = pins_of(self, bar).items;
  const TrIndices neighbours = bodies_at(self, ends[0]);
  for (guint i = 0; i < neighbours.n; i++) {
    const guint second = neighbours.items[i];
    if (second == bar || !is_bar(self, second))
      continue;
    const guint *far = pins_of(self, second).items;
    const guint third = tr_welder_find(self, ends[1], far[far[0] == ends[0]]);
    if (is_bar(self, third))
      found = (Triangles){found.n + 1, {second, third}};
  }
  return found;
}

void tr_welder_weld_triangles(TrWelder *self)
{
  g_autofree Triangles *on = g_new0(Triangles, self->bodies->len);
  for (guint bar = 0; bar < self->bodies->len; bar++)
    if (is_bar(self, bar))
      on[bar] = triangles_on(self, bar);
  for (guint bar = 0; bar < self->bodies->len; bar++)
    if (on[bar].n == 1 && on[on[bar].sides[0]].n == 1 && on[on[bar].sides[1]].n == 1) {
      tr_welder_weld(self, bar, on[bar].sides[0]);
      tr_welder_weld(self, bar, on[bar].sides[1]);
    }
}
