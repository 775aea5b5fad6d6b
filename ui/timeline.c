#include "ui/panels.h"

struct _TrTimeline {
  TrPanel parent;
};

G_DEFINE_FINAL_TYPE(TrTimeline, tr_timeline, TR_TYPE_PANEL)

static void tr_timeline_class_init(TrTimelineClass *class)
{
}

static void tr_timeline_init(TrTimeline *self)
{
}
