/* A kit's sheets as files for a cutter. In both formats all engraving comes first and each outline
 * comes after its holes, because a part may shift once it is cut free. */
#pragma once

#include "src/design/kit.h"

/* These need a kit that has parts. */
GString *tr_kit_as_dxf(const TrKit *kit);
GString *tr_kit_as_svg(const TrKit *kit);

gboolean tr_kit_knows_format(const char *path);
/* By the path's ending. Errors start with the path. */
gboolean tr_kit_save(const TrKit *kit, const char *path, GError **error);
