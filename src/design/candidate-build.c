/* Writes a candidate as records. */
#include "src/design/candidate.h"
#include "src/kinds/kinds.h"
#include "src/model/names.h"
#include "src/model/number.h"
#include "src/model/operands.h"

#define RAIL_OVERHANG 0.3 /* cranks, past each end of the stroke */

/* In the order of TrPin. */
static const char pin_names[] = "OGABCHDP";

static TrId add(TrDocument *scene, const char *name, const TrKind *kind, TrIndices operands)
{
  TrRecord *record = tr_record_new(kind, operands.items, operands.n);
  record->name = name ? tr_document_fresh_name(scene, name, NULL) : NULL;
  tr_record_measure(scene, record, NULL);
  return tr_document_add(scene, record);
}

static TrId add_point(TrDocument *scene, char name, TrComplex at, double size)
{
  TrRecord *record = tr_record_new(&tr_kind_point, NULL, 0);
  record->name = tr_document_fresh_name(scene, (char[]){name, '\0'}, NULL);
  tr_record_set_position(record, tr_vector_tidy(tr_vec_of_complex(at), size));
  return tr_document_add(scene, record);
}

/* G and H become the ends of the rail. */
static void lay_rail(const TrLinkage *linkage, TrComplex *pins)
{
  const double offset = linkage->ground;
  const double rod = fabs(linkage->coupler);
  const double near = sqrt(fmax((rod - 1) * (rod - 1) - offset * offset, 0)) - RAIL_OVERHANG;
  const double far = sqrt((rod + 1) * (rod + 1) - offset * offset) + RAIL_OVERHANG;
  pins[TR_PIN_G] = linkage->origin + linkage->frame * tr_complex(near, offset);
  pins[TR_PIN_H] = linkage->origin + linkage->frame * tr_complex(far, offset);
}

static gboolean has_pin(TrChain chain, TrPin pin)
{
  return tr_chain_is_six_bar(chain) ||
         (pin == TR_PIN_H ? chain == TR_CHAIN_SLIDER_CRANK : pin != TR_PIN_C && pin != TR_PIN_D);
}

/* From the pen, the way that the guided body faces. */
static TrId add_pointer(const TrCandidate *candidate, TrDocument *scene)
{
  const TrLap lap = tr_linkage_lap(&candidate->linkage);
  TrComplex pose[2];
  lap.at(lap.mechanism, tr_rotor(candidate->start), 2, pose);
  return add_point(scene, 'Q', pose[0] + pose[1] * candidate->pointer / TR_POSE_ARM,
                   candidate->longest);
}

static void add_body(TrDocument *scene, const TrChainBody *body, const TrId *ids, TrId pointer)
{
  g_autoptr(GArray) points = tr_indices_new();
  for (guint i = 0; i < body->n_pins; i++)
    tr_indices_add(points, ids[body->pins[i]]);
  if (pointer != TR_NONE && body->pins[body->n_pins - 1] == TR_PIN_P)
    tr_indices_add(points, pointer);
  for (guint i = 0; !body->name && i < points->len; i++)
    add(scene, NULL, &tr_kind_fix, (TrIndices){&g_array_index(points, TrId, i), 1});
  if (body->name)
    add(scene, body->name, points->len == 2 ? &tr_kind_bar : &tr_kind_plate, tr_indices_of(points));
}

static void add_motor(TrDocument *scene, const TrId *ids, double sense)
{
  const TrId id =
      add(scene, "drive", &tr_kind_motor, (TrIndices){(TrId[]){ids[TR_PIN_O], ids[TR_PIN_A]}, 2});
  const guint speed = tr_kind_find_field(&tr_kind_motor, "speed");
  TrRecord *motor = tr_record_copy(tr_document_get(scene, id));
  tr_record_set_plainly(motor, speed, sense * tr_record_number(motor, speed));
  tr_document_replace(scene, motor);
}

void tr_candidate_build(const TrCandidate *candidate, TrDocument *scene)
{
  const TrLinkage *linkage = &candidate->linkage;
  const TrChainLayout *layout = tr_chain_layout(linkage->chain);
  TrComplex pins[TR_N_PINS];
  tr_linkage_place(linkage, tr_rotor(candidate->start), pins);
  if (linkage->chain == TR_CHAIN_SLIDER_CRANK)
    lay_rail(linkage, pins);
  TrId ids[TR_N_PINS];
  for (TrPin pin = 0; pin < TR_N_PINS; pin++)
    ids[pin] = has_pin(linkage->chain, pin)
                   ? add_point(scene, pin_names[pin], pins[pin], candidate->longest)
                   : TR_NONE;
  const TrId pointer = candidate->pointer > 0 ? add_pointer(candidate, scene) : TR_NONE;

  for (guint i = 0; i < layout->n_bodies; i++)
    add_body(scene, &layout->bodies[i], ids, pointer);
  if (linkage->chain == TR_CHAIN_SLIDER_CRANK) {
    add(scene, NULL, &tr_kind_fix, (TrIndices){&ids[TR_PIN_H], 1});
    add(scene, NULL, &tr_kind_slider,
        (TrIndices){(TrId[]){ids[TR_PIN_B], ids[TR_PIN_G], ids[TR_PIN_H]}, 3});
  }
  if (pointer != TR_NONE)
    add(scene, NULL, &tr_kind_line, (TrIndices){(TrId[]){ids[TR_PIN_P], pointer}, 2});
  add_motor(scene, ids, linkage->sense);
  add(scene, NULL, &tr_kind_trace, (TrIndices){&ids[TR_PIN_P], 1});
}
