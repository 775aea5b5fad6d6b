/* Fills facets eight samples at a time. */
#define WANTS_WIDE_LANES
#include "src/draw/raster-fill.h"

TR_WIDE void tr_facet_fill_wide(const TrPanel *panel, const TrFacet *facet, TrTile *tile)
{
  fill_facet(panel, facet, tile);
}
