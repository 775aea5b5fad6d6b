/* Fills facets with the vector instructions that every processor has. */
#include "src/draw/raster-fill.h"

void tr_facet_fill_narrow(const TrPanel *panel, const TrFacet *facet, TrTile *tile)
{
  fill_facet(panel, facet, tile);
}
