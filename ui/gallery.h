/* The opening page: the examples, each with a thumbnail. */
#pragma once

#include "ui/panel.h"

G_DECLARE_FINAL_TYPE(TrGallery, tr_gallery, TR, GALLERY, AdwBin)

/* NULL if there is no example of this name. */
TrDocument *tr_example_read(const char *name);
