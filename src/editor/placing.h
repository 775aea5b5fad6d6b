/* Keeps the middle of a skin where it is, while its scale or its turn is edited. */
#pragma once

#include "src/editor/editor.h"

typedef struct {
  TrId skin; /* TR_NONE if the edit is of anything else */
  TrVec3 own, in_scene;
} TrPivot;

/* Before the edit, and within it once the field is set. */
TrPivot tr_editor_find_pivot(const TrEditor *self, const TrEdit *edit);
void tr_editor_keep_pivot(const TrEditor *self, TrPivot pivot);
