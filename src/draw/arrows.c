#include "src/draw/arrows.h"

#include "src/design/pin.h"
#include "src/design/wording.h"
#include "src/draw/glyph.h"
#include "src/draw/labels.h"

/* Pixels. */
enum { LONGEST_VELOCITY = 260, LONGEST_REACTION = 64, SHORTEST_ARROW = 4 };
enum { MOST_VALUES = 60 };

/* Of the greatest force: what is less counts as none. */
#define NEGLIGIBLE 1e-7

typedef struct {
  const TrInstant *instant;
  const TrPicture *picture;
  cairo_t *cr;
  double width;    /* of links */
  double greatest; /* newtons */
  GArray *written; /* TrBounds */
} Overlay;

TrArrows *tr_arrows_new(const TrAssembly *assembly)
{
  TrArrows *self = g_new(TrArrows, 1);
  *self = (TrArrows){
      tr_instant_new(&assembly->compiled->loading, assembly->state, assembly->compiled->drivers, 1),
      tr_gauges_new(), tr_gauges_new()};
  TR_FOREACH_RECORD (record, assembly->document) {
    if (record->kind->glyph == TR_GLYPH_GUIDE)
      tr_gauges_add(self->supports, assembly, record, TR_READING_REACTION, NULL);
    tr_gauges_add(self->supports, assembly, record, TR_READING_RX, NULL);
    if (!tr_gauges_add(self->gauges, assembly, record, TR_READING_EFFORT, NULL))
      tr_gauges_add(self->gauges, assembly, record, TR_READING_TENSION, NULL);
  }
  return self;
}

void tr_arrows_free(TrArrows *self)
{
  tr_instant_free(self->instant);
  g_ptr_array_unref(self->gauges);
  g_ptr_array_unref(self->supports);
  g_free(self);
}

/* Unless it would cover another. */
static void write_value(const Overlay *overlay, double reading, const char *unit, TrVec3 at,
                        TrColour ink)
{
  if (overlay->width < TR_LEAST_DETAILED_WIDTH || overlay->written->len == MOST_VALUES ||
      at.x < 0 || at.y < 0 || at.x > overlay->picture->camera.width ||
      at.y > overlay->picture->camera.height)
    return;
  g_autofree char *text = isnan(reading) ? g_strdup("?") : tr_reading_in_print(reading, unit);
  const TrVec3 half = tr_add_scaled(
      tr_vec(4, 1, 0), tr_text_size(overlay->picture->lettering, text, TR_TEXT_VALUE), 0.5);
  const TrBounds box = {tr_sub(at, half), tr_add(at, half)};
  for (guint i = 0; i < overlay->written->len; i++) {
    const TrBounds *other = &g_array_index(overlay->written, TrBounds, i);
    if (box.least.x < other->greatest.x && other->least.x < box.greatest.x &&
        box.least.y < other->greatest.y && other->least.y < box.greatest.y)
      return;
  }
  g_array_append_val(overlay->written, box);
  tr_paint_pill(overlay->picture, overlay->cr, text, at, ink);
}

/* The pixels that a short vector at an anchor covers, for each of its units. */
static TrVec3 on_screen(const TrPicture *picture, guint anchor, TrVec3 vector)
{
  const TrVec3 ahead =
      tr_add_scaled(picture->state->at[anchor], tr_unit(vector), 1 / picture->camera.scale);
  return tr_scale(tr_flat(tr_sub(tr_camera_to_screen(&picture->camera, ahead),
                                 tr_picture_anchor(picture, anchor))),
                  tr_length(vector));
}

/* The same time for every frame, so that arrows grow and shrink with the speeds: as long as the
 * fastest driver takes to turn a radian, which makes a crank pin's arrow as long as the crank. */
static double arrow_seconds(const TrInstant *instant)
{
  const TrSystem *system = instant->state->system;
  double seconds = INFINITY;
  for (guint i = 0; i < instant->drivers->len; i++) {
    const TrDriver *driver = &g_array_index(instant->drivers, TrDriver, i);
    const gboolean turns =
        system->constraints[driver->constraint].relation->quantity == TR_QUANTITY_ANGLE;
    const double size = instant->state->islands[system->constraint_island[driver->constraint]].size;
    seconds = fmin(seconds, (turns ? 1 : size / 20) / fabs(driver->speed));
  }
  return seconds;
}

static void paint_velocities(const Overlay *overlay)
{
  const TrPicture *picture = overlay->picture;
  const double scale = arrow_seconds(overlay->instant) * picture->camera.scale;
  for (guint anchor = 0; anchor < picture->figure->assembly->compiled->point_of->len; anchor++) {
    const TrVec3 arrow =
        tr_scale(on_screen(picture, anchor, tr_instant_velocity(overlay->instant, anchor)), scale);
    const TrVec3 at = tr_picture_anchor(picture, anchor);
    if (tr_length(arrow) > SHORTEST_ARROW)
      tr_paint_arrow(overlay->cr, at,
                     tr_add_scaled(at, tr_unit(arrow), fmin(tr_length(arrow), LONGEST_VELOCITY)),
                     picture->palette->axes[1], 2);
  }
}

static TrColour colour_of(const Overlay *overlay, double tension)
{
  const TrPalette *palette = overlay->picture->palette;
  if (!(fabs(tension) > NEGLIGIBLE * overlay->greatest))
    return palette->faint_ink;
  return tension > 0 ? palette->strain : palette->accent;
}

/* A stripe that widens with the force. Its heads point out where it is stretched and in where
 * squeezed. */
static void paint_stripe(const Overlay *overlay, const TrGauge *gauge, double tension)
{
  const TrVec3 ends[] = {tr_picture_anchor(overlay->picture, gauge->anchors[0]),
                         tr_picture_anchor(overlay->picture, gauge->anchors[1])};
  const double inset = 0.6 * overlay->width + 5;
  const double length = tr_distance(ends[0], ends[1]);
  if (!(fabs(tension) > NEGLIGIBLE * overlay->greatest) || gauge->force != TR_NONE ||
      length < 3 * inset)
    return;
  const TrColour colour = colour_of(overlay, tension);
  const double width = 1 + 0.55 * overlay->width * fabs(tension) / overlay->greatest;
  const double head = 0.6 * overlay->width + 5;
  const TrVec3 along = tr_unit(tr_sub(ends[1], ends[0]));
  const gboolean has_heads = length > 2 * inset + 4 * head;
  const double start = inset + (has_heads && tension > 0 ? 0.8 * head : 0);
  tr_path_segment(overlay->cr, tr_add_scaled(ends[0], along, start),
                  tr_add_scaled(ends[1], along, -start));
  tr_stroke(overlay->cr, colour, width);
  for (guint end = 0; end < 2 && has_heads; end++) {
    const TrVec3 inward = tr_scale(along, end ? -1 : 1);
    tr_path_arrowhead(overlay->cr,
                      tr_add_scaled(ends[end], inward, inset + (tension > 0 ? 0 : 1.6 * head)),
                      tr_scale(inward, tension > 0 ? -1 : 1), 1.2 * head);
    tr_fill(overlay->cr, colour);
  }
}

static TrVec3 reaction_at(const Overlay *overlay, const TrGauge *support)
{
  if (support->shares)
    return tr_pin_reaction(support->shares, overlay->instant, support->anchors[0]);
  TrThrust thrust = {0};
  tr_thrust_add(&thrust, &overlay->instant->statics, overlay->instant->state, support->constraint,
                0);
  return tr_thrust_force(&thrust);
}

/* It pushes on the point from outside, clear of the sign for ground. */
static void paint_reaction(const Overlay *overlay, const TrGauge *support)
{
  const guint anchor = support->anchors[0];
  const TrVec3 force = reaction_at(overlay, support);
  if (!(tr_length(force) > NEGLIGIBLE * overlay->greatest))
    return;
  const TrVec3 way = tr_unit(on_screen(overlay->picture, anchor, force));
  const TrVec3 tip =
      tr_add_scaled(tr_picture_anchor(overlay->picture, anchor), way,
                    -(way.y < -0.5 ? 1.5 * overlay->width + 12 : 0.5 * overlay->width + 5));
  const TrVec3 tail =
      tr_add_scaled(tip, way, -18 - (LONGEST_REACTION - 18) * tr_length(force) / overlay->greatest);
  tr_paint_arrow(overlay->cr, tail, tip, overlay->picture->palette->faint_ink, 2.2);
  write_value(overlay, tr_length(force), "N", tr_sub(tail, tr_vec(30 * way.x, 13 * way.y, 0)),
              overlay->picture->palette->ink);
}

static void write_loads(const Overlay *overlay)
{
  const GArray *forces = overlay->instant->loading.forces;
  for (guint i = 0; i < forces->len; i++) {
    const TrForce *load = &g_array_index(forces, TrForce, i);
    TrVec3 on[2];
    tr_instant_exert(overlay->instant, load, on);
    if (load->anchors[0] != load->anchors[1] || tr_length(on[0]) == 0)
      continue;
    const TrVec3 way = tr_unit(on_screen(overlay->picture, load->anchors[0], on[0]));
    const TrVec3 tip = tr_add_scaled(tr_picture_anchor(overlay->picture, load->anchors[0]), way,
                                     2.2 * overlay->width + 32);
    write_value(overlay, tr_length(on[0]), "N", tr_add(tip, tr_vec(28 * way.x, 12 * way.y, 0)),
                overlay->picture->palette->ink);
  }
}

/* Clear of any dimension, which is at a link's middle and over a motor. */
static void write_gauge(const Overlay *overlay, const TrGauge *gauge, double reading)
{
  const TrPicture *picture = overlay->picture;
  const TrVec3 a = tr_picture_anchor(picture, gauge->anchors[0]);
  const TrVec3 b = tr_picture_anchor(picture, gauge->anchors[1]);
  const gboolean is_torque = !g_str_equal(gauge->unit, "N");
  const TrVec3 middle =
      is_torque ? tr_sub(a, tr_vec(0, 1.3 * overlay->width + 21, 0)) : tr_lerp(a, b, 0.5);
  const gboolean is_dimensioned =
      picture->show_dimensions || (picture->emphasis && picture->emphasis[gauge->record]);
  write_value(overlay, fabs(reading) <= NEGLIGIBLE * overlay->greatest && !is_torque ? 0 : reading,
              gauge->unit, tr_sub(middle, tr_vec(0, is_dimensioned ? 20 : 0, 0)),
              gauge->reading == TR_READING_TENSION ? colour_of(overlay, reading)
                                                   : picture->palette->ink);
}

static void paint_forces(Overlay *overlay, const GPtrArray *gauges, const GPtrArray *supports)
{
  g_autofree double *readings = g_new(double, gauges->len + 1);
  for (guint i = 0; i < gauges->len; i++) {
    const TrGauge *gauge = gauges->pdata[i];
    readings[i] = tr_gauge_read(gauge, overlay->instant);
    overlay->greatest =
        fmax(overlay->greatest, gauge->reading == TR_READING_TENSION ? fabs(readings[i]) : 0);
  }
  for (guint i = 0; i < supports->len; i++)
    overlay->greatest =
        fmax(overlay->greatest, tr_length(reaction_at(overlay, supports->pdata[i])));
  for (guint i = 0; i < gauges->len; i++)
    if (((const TrGauge *)gauges->pdata[i])->reading == TR_READING_TENSION)
      paint_stripe(overlay, gauges->pdata[i], readings[i]);
  write_loads(overlay);
  for (TrReadingType reading = TR_READING_EFFORT; reading <= TR_READING_TENSION; reading++)
    for (guint i = 0; i < gauges->len; i++)
      if (((const TrGauge *)gauges->pdata[i])->reading == reading)
        write_gauge(overlay, gauges->pdata[i], readings[i]);
  for (guint i = 0; i < supports->len; i++)
    paint_reaction(overlay, supports->pdata[i]);
}

void tr_arrows_paint(TrArrows *self, const TrPicture *picture, cairo_t *cr, gboolean velocities,
                     gboolean forces)
{
  forces &= !tr_loading_is_empty(&self->instant->loading);
  if (!velocities && !forces)
    return;
  g_autoptr(GArray) written = g_array_new(FALSE, FALSE, sizeof(TrBounds));
  Overlay overlay = {self->instant, picture, cr, tr_picture_link_width(picture), 1e-2, written};
  tr_instant_take(self->instant, picture->state, forces ? TR_DEPTH_FORCES : TR_DEPTH_RATES);
  cairo_save(cr);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_BUTT);
  if (velocities)
    paint_velocities(&overlay);
  if (forces)
    paint_forces(&overlay, self->gauges, self->supports);
  cairo_restore(cr);
}
