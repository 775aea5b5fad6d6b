/* A dimension is one number of a scene that tuning may change. */
#pragma once

#include "src/model/document.h"

enum { TR_MOST_DIMENSIONS = 60 };

typedef struct {
  TrId record;
  guint field;
  guint operand, axis; /* of a shape */
} TrDimension;

/* An array of TrDimension, each once: a record's main number, a grounded point's place, a
 * point's place on its plates, or a plate's shape. With no records chosen, it has all of
 * those but the main numbers of other things than parameters and bars. What is a formula is
 * left to its parameters.
 *
 * Fails if a chosen record has none, unless `is_lenient`, or if there are none at all or
 * too many. */
GArray *tr_dimensions_of(const TrDocument *document, TrIndices chosen, gboolean is_lenient,
                         GError **error);

double tr_dimension_get(const TrDimension *dimension, const TrDocument *document);
void tr_dimension_set(const TrDimension *dimension, TrDocument *document, double value);
TrUnit tr_dimension_unit(const TrDimension *dimension, const TrDocument *document);
/* If so, its field is its axis. */
gboolean tr_dimension_is_ground(const TrDimension *dimension, const TrDocument *document);
/* Such as "crank.length", "G.x" or "coupler.P.y". */
char *tr_dimension_name(const TrDimension *dimension, const TrDocument *document);
