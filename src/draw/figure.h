/* A figure is what there is to draw of an assembly, sorted from the back to the front. It is built
 * again after each edit, and serves every pose until then. */
#pragma once

#include "src/assembly/assembly.h"
#include "src/draw/camera.h"

enum { TR_MOST_BADGES = 2 };

typedef struct TrWheel TrWheel;

/* Whether a point only shapes the curve of a slot or a cam, or only places symbols and numbers. */
typedef enum { TR_KNOT_NONE, TR_KNOT_OF_SLOT, TR_KNOT_OF_CAM, TR_KNOT_OF_DIAGRAM } TrKnot;

typedef struct {
  TrId id;
  const TrKind *kind;
  TrMode mode;
  gboolean is_rig; /* all its points are those of bones, their goals, or links that carry a skin */
  gboolean is_tracked;         /* a point that follows a capture */
  guint first_point, n_points; /* in the figure's `anchors` */
  guint8 rank[TR_MOST_BADGES]; /* how many earlier badges share each of its spots */
  guint wheels[2];             /* in the figure's `wheels`, or TR_NONE */
} TrMark;

typedef struct {
  const TrAssembly *assembly;
  TrState *blocked;      /* its pose as actors show it; NULL with none */
  GArray *marks;         /* TrMark */
  GArray *anchors;       /* guint */
  TrWheel *wheels;       /* see train.h */
  TrKnot *knots;         /* by anchor */
  gboolean is_spatial;   /* some point has a z, or some skin has depth */
  double typical_length; /* of a link, which sets how thick they are drawn */
} TrFigure;

TrFigure *tr_figure_new(const TrAssembly *assembly);
void tr_figure_free(TrFigure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrFigure, tr_figure_free)

/* The assembly's present pose, with any actors where they are seen. It lasts as the figure does. */
const TrState *tr_figure_state(const TrFigure *figure);

/* Paths, goals, and whatever is on no link or shape that shows. */
void tr_figure_count_helpers_as_rig(TrFigure *figure);

static inline const TrMark *tr_figure_mark(const TrFigure *figure, guint index)
{
  return &g_array_index(figure->marks, TrMark, index);
}

static inline guint tr_mark_anchor(const TrFigure *figure, const TrMark *mark, guint point)
{
  return g_array_index(figure->anchors, guint, mark->first_point + point);
}

static inline const TrRecord *tr_mark_record(const TrFigure *figure, const TrMark *mark)
{
  return tr_document_get(figure->assembly->document, mark->id);
}

/* A badge sits by a point, or between two: `ends` gets the two, which may be the same. Returns
 * FALSE past the mark's last badge. */
gboolean tr_mark_badge_ends(const TrFigure *figure, const TrMark *mark, guint badge, guint *ends);
