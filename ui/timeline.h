/* What the files of the timeline panel share. */
#pragma once

#include "src/editor/sheet.h"
#include "ui/panels.h"

struct _TrTimeline {
  TrPanel parent;
  GtkWidget *grip, *area, *clip_name;
  GtkMenuButton *settings;
  GtkSpinButton *start, *end, *fps, *hold;
  GMenu *reels;
  GSimpleActionGroup *actions;
  TrSheet *sheet; /* NULL until it has an editor */

  TrVec3 pointer, panned;
  double pinched;
  double gripped; /* the height at the start of a resize, plus the pointer's y */
};

/* Passes the events of its drawing area on to the sheet. */
void tr_timeline_add_events(TrTimeline *self);
/* The "timeline" group, and its keys. */
void tr_timeline_add_actions(TrTimeline *self);
void tr_timeline_update_actions(TrTimeline *self);
