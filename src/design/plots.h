/* Which readings a scene's plots show. */
#pragma once

#include "src/design/study.h"

/* Those of its `plot` records that can be read. A scene that has none gets what is most often
 * wanted: the effort if there are loads, a traced point's speed, and a transmission angle. */
GPtrArray *tr_plotted_gauges(const TrAssembly *assembly, TrId driver);
