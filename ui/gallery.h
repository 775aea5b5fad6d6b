/* The opening page: the examples, each with a thumbnail. */
#pragma once

#include "ui/panel.h"

G_DECLARE_FINAL_TYPE(TrGallery, tr_gallery, TR, GALLERY, AdwBin)

/* NULL if there is no such scene in the folder, "examples", "parts" or "skeletons". */
TrDocument *tr_shipped_scene_read(const char *folder, const char *name);
