/* The editor is everything that the window does, without the window: it takes plain events and
 * paints with Cairo, so tests drive it with no display. The window may read its fields.
 *
 * Signals:
 *   changed (TrChanged)          something to show again
 *   message (const char *)       something to tell the user in passing
 *   wants-text (TrId, field)     the user should type this field's value, in place */
#pragma once

#include "src/assembly/diagnosis.h"
#include "src/assembly/edit.h"
#include "src/design/brief.h"
#include "src/draw/picture.h"
#include "src/motion/player.h"

#include <gio/gio.h>

#define TR_TYPE_EDITOR (tr_editor_get_type())
G_DECLARE_FINAL_TYPE(TrEditor, tr_editor, TR, EDITOR, GObject)

typedef enum {
  TR_CHANGED_VIEW = 1 << 0, /* only the canvas */
  TR_CHANGED_POSE = 1 << 1,
  TR_CHANGED_DOCUMENT = 1 << 2,
  TR_CHANGED_SELECTION = 1 << 3,
  TR_CHANGED_TOOL = 1 << 4, /* the tool, the mode, or what the tool wants */
  TR_CHANGED_ANALYSIS = 1 << 5,
  TR_CHANGED_PLAY = 1 << 6,
  TR_CHANGED_WATCH = 1 << 7,
  TR_CHANGED_SKINS = 1 << 8,    /* what is made of them, or the long work under way */
  TR_CHANGED_TIMING = 1 << 9,   /* the frame, or a setting of the timeline */
  TR_CHANGED_CAPTURE = 1 << 10, /* which one is on show, if any */
  TR_CHANGED_PLOTS = 1 << 11,
  TR_CHANGED_SYNTHESIS = 1 << 12, /* the panel, the search or its candidates */
  TR_CHANGED_ALL = (1 << 13) - 1,
} TrChanged;

typedef enum {
  TR_EDITOR_BUILD, /* a drag changes dimensions */
  TR_EDITOR_POSE,  /* a drag moves things under their constraints */
  TR_EDITOR_SKIN,  /* the same, and there are tools for meshes and weights */
} TrEditorMode;

/* Stands for a record's name, where a field is asked for. */
#define TR_NAME_FIELD TR_NONE

typedef struct TrGesture TrGesture;
typedef struct TrWatch TrWatch;
typedef struct TrJob TrJob;
typedef struct TrOpenPart TrOpenPart;
typedef struct TrPlacedPart TrPlacedPart;
typedef struct TrPlotting TrPlotting;
typedef struct TrSkinTool TrSkinTool;

/* What the brushes of Skin mode are set to. */
typedef struct {
  double radius;   /* pixels */
  double strength; /* from 0 to 1 */
  gboolean mirrors;
  TrId body, morph; /* what they paint and shape, or TR_NONE */
  GArray *locked;   /* TrId: the bodies whose weights stay as they are */
} TrBrushes;

typedef struct TrEchoes TrEchoes;

/* See timing.h. */
typedef struct {
  gboolean is_open;        /* the timeline */
  gboolean shows_captures; /* instead */
  TrId capture;            /* the one to show, if it is a capture */
  gboolean auto_keys, shows_onion, follows_camera;
  double frame;     /* the playhead; it has a fraction only in play */
  TrPlayer *player; /* these two are NULL unless a frame is shown */
  TrFrame *shown;
  TrDocument *unposed; /* the shown frame's, if that has since been posed and not keyed */
  TrEchoes *echoes;
} TrTiming;

typedef enum { TR_MARK_NOTHING, TR_MARK_SKETCH, TR_MARK_POINTS, TR_MARK_POSES } TrMarking;

/* See designing.h. */
typedef struct {
  gboolean is_open;  /* the panel */
  TrMarking marking; /* the tool that makes the target, instead of any other */
  TrBrief brief;
  TrTargets *sought;  /* what the candidates are for; NULL while the panel is closed */
  GArray *candidates; /* TrCandidate, best first */
  TrJob *search;      /* NULL unless one is under way, and then so is the next */
  GAsyncQueue *news;
  guint news_timeout;
  gboolean was_cancelled;
  GArray *placements;
} TrDesigning;

/* See key-pointer.h. Its place is the gesture's pointer. */
typedef struct {
  gboolean is_used, is_dragging;
  gboolean has_clicked; /* once, where it now is */
  TrId visited;         /* what it last went to, or TR_NONE */
} TrKeyPointer;

/* An edit that a slow scene takes several frames over. */
typedef struct {
  TrEdit edit;
  char *text; /* NULL when there is none */
} TrPendingEdit;

struct _TrEditor {
  GObject parent;

  TrDocument *document;
  char *path; /* NULL until it has a file */
  guint saved_revision;
  TrOpenPart *open_part; /* NULL unless the document is a part of the scene */
  gboolean keeps_fitted; /* until the user moves the camera or edits */
  TrAssembly *base;      /* of the document, which knows nothing of keys */
  TrAssembly *assembly;  /* what is shown: that, or a frame's, with a document of its own */
  TrTiming timing;
  TrDesigning designing;
  TrFigure *figure;

  TrWardrobe *wardrobe;
  TrSkinPainter *skins; /* its stage is the editor's, and NULL while there are no skins */
  TrJob *reading, *dressing, *exporting, *tuning, *baking; /* any may be NULL */
  gboolean is_dressing_cancelled;
  gboolean hides_rig;

  TrCamera camera;
  double canvas_width;
  TrLettering *lettering;

  GArray *selection; /* TrId, in the order chosen */
  guint8 *emphasis;
  GHashTable *copied_pose; /* bones' names to their TrVec3: see kinds/pose.h */
  TrId hovered;

  TrEditorMode mode;
  const TrKind *tool;          /* NULL for selecting */
  const TrSkinTool *skin_tool; /* instead, in Skin mode */
  TrPlacedPart *placed_part;   /* or instead of either */
  TrBrushes brushes;
  TrGesture *gesture;
  TrKeyPointer key_pointer;
  TrPendingEdit pending;
  TrEdit last_slide; /* what a slider last changed, and the revision and time that left */
  guint slide_revision;
  gint64 slide_time;

  GArray *gangs;
  gboolean playing;
  double speed;      /* of the drivers, times their own */
  double pace;       /* iterations a second, while watching */
  double scrub_goal; /* NAN unless a scrub is still on its way */
  guint scrub_gang;
  double solve_seconds; /* of the last solve or frame */

  /* Either is NULL while it is being worked out. */
  TrTravel *travel;
  TrDiagnosis *diagnosis;
  GCancellable *analysis; /* the one under way, or NULL */
  gboolean is_solving;    /* the pose is not final until that ends */

  TrPlotting *plotting;
  gboolean shows_plots, shows_velocities, shows_forces;

  TrWatch *watch; /* NULL unless the solver is paused */
};

/* Starts with an empty scene. */
TrEditor *tr_editor_new(void);

/* Takes the document. `path` may be NULL. */
void tr_editor_set_document(TrEditor *self, TrDocument *document, const char *path);
gboolean tr_editor_save(TrEditor *self, const char *path, GError **error);
gboolean tr_editor_is_modified(const TrEditor *self);
/* For a scene that came from somewhere other than its file. */
void tr_editor_mark_modified(TrEditor *self);

void tr_editor_undo(TrEditor *self);
void tr_editor_redo(TrEditor *self);

/* For the parts of the editor. */

void tr_editor_notify(TrEditor *self, TrChanged changed);
void tr_editor_say(TrEditor *self, const char *message);

/* Takes the document, and starts afresh with it; but the path, and any scene that waits, stay. */
void tr_editor_show_document(TrEditor *self, TrDocument *document);

/* Takes a pending edit to its end. */
void tr_editor_finish_edit(TrEditor *self);
/* An edit is begin, changes to the document, rebuild or refresh, and commit. */
void tr_editor_begin(TrEditor *self);
/* Solves what is shown, for as long as the window can wait. */
void tr_editor_solve(TrEditor *self);
/* Compiles and solves the document as it is now, and refreshes. */
void tr_editor_rebuild(TrEditor *self);
/* Brings all that follows from the assembly up to date. */
void tr_editor_refresh(TrEditor *self);
/* Stores the pose as part of the edit. One that refers to what cannot be named is rolled back. */
void tr_editor_commit(TrEditor *self);
/* Ends an edit that may have left the document unsound: it then rolls back, and either gives the
 * error or, with `error` NULL, says it. Otherwise it rebuilds and commits. */
gboolean tr_editor_conclude(TrEditor *self, GError **error);
void tr_editor_roll_back(TrEditor *self);

/* A solve on the main thread goes between these. It stops early rather than freeze the window. */
gint64 tr_editor_start_clock(TrEditor *self, guint milliseconds);
void tr_editor_stop_clock(TrEditor *self, gint64 start);
