/* The tools of Skin mode, and the strokes that they make. */
#pragma once

#include "src/editor/dressing.h"
#include "src/editor/tools.h"
#include "src/skin/paint.h"

/* Which of the brushes' settings a tool uses. */
typedef enum {
  TR_SETTING_BODY = 1 << 0, /* and its lock */
  TR_SETTING_MORPH = 1 << 1,
  TR_SETTING_SIZE = 1 << 2, /* and the mirror */
  TR_SETTING_STRENGTH = 1 << 3,
} TrSettings;

struct TrSkinTool {
  const char *keyword;
  const char *label, *help, *prompt; /* for gettext */
  const char *icon;
  char key;
  TrSettings settings;
  gboolean shows_edges;
  TrPaintEffect effect; /* of a brush for weights */
  TrToolHandlers handlers;
  void (*paint)(const TrEditor *self, const TrPicture *picture, cairo_t *cr); /* at the pointer */
};

extern const TrSkinTool tr_tool_add, tr_tool_subtract, tr_tool_smooth, tr_tool_shape,
    tr_tool_outline, tr_tool_vertices;
/* Ends with NULL. */
extern const TrSkinTool *const tr_skin_tools[];
const TrSkinTool *tr_skin_tool_find(const char *keyword);

/* Enters Skin mode. NULL is the tool that selects and drags. */
void tr_editor_set_skin_tool(TrEditor *self, const TrSkinTool *tool);

enum { TR_LEAST_BRUSH_RADIUS = 4, TR_GREATEST_BRUSH_RADIUS = 200 };

/* Takes the brushes' body and morph from the selection, and forgets any that is gone. */
void tr_editor_aim_brushes(TrEditor *self);
void tr_editor_set_brush_radius(TrEditor *self, double pixels);
gboolean tr_editor_is_locked(const TrEditor *self, TrId body);
void tr_editor_set_locked(TrEditor *self, TrId body, gboolean locked);
/* Selects a new morph of the selected skin, or else of the first, and takes the tool to shape it.
 */
void tr_editor_add_morph(TrEditor *self);

/* A ring as large as the brush. */
void tr_paint_brush(const TrEditor *self, const TrPicture *picture, cairo_t *cr);
