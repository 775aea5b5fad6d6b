#include "src/cli/sample-capture.h"

#include "src/cli/motion-file.h"
#include "src/formats/captures.h"

enum { FLUSH_BYTES = 1 << 16 };

/* A marker is only between two frames if it is in both. */
static TrVec3 marker_at(const TrCapture *capture, guint marker, double frame)
{
  frame = CLAMP(frame, 0, capture->n_frames - 1);
  frame = fabs(frame - round(frame)) < 1e-6 ? round(frame) : frame;
  return tr_lerp(tr_capture_marker_at(capture, marker, (guint)frame),
                 tr_capture_marker_at(capture, marker, (guint)ceil(frame)), frame - floor(frame));
}

static TrExit print_capture(const TrCapture *capture, gboolean wants_markers, TrWhen when)
{
  const TrCapture *skeleton = tr_capture_skeleton(capture);
  g_autoptr(GArray) moments = g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(GString) text = g_string_new(NULL);
  const TrExit status = tr_begin_samples(when, capture->n_frames - 1, moments, text);
  g_autofree TrPlace *pose = g_new(TrPlace, skeleton->joints->len + 1);
  for (guint i = 0; i < moments->len && status == TR_EXIT_DONE; i++) {
    const double moment = g_array_index(moments, double, i);
    const double frame = when.frames ? moment : moment * capture->rate;
    for (guint m = 0; wants_markers && m < capture->markers->len; m++)
      tr_add_sample(text, moment, tr_capture_marker(capture, m)->name,
                    marker_at(capture, m, frame));
    if (!wants_markers)
      tr_capture_pose(skeleton, frame, pose);
    for (guint j = 0; !wants_markers && j < skeleton->joints->len; j++)
      tr_add_sample(text, moment, tr_capture_joint(skeleton, j)->name, pose[j].at);
    if ((text->len > FLUSH_BYTES || i + 1 == moments->len) && !tr_print(text))
      return TR_EXIT_FILE;
  }
  return status;
}

/* Of the first capture in a scene that has any. */
static TrAsset *load_markers(const char *path)
{
  g_auto(TrSubject) subject = {.path = g_strdup(path)};
  if (tr_subject_load(&subject) != TR_EXIT_DONE)
    return NULL;
  TR_FOREACH_RECORD (record, subject.document) {
    TrAsset *asset = tr_record_asset(record);
    if (asset && asset->capture && asset->capture->markers->len > 0)
      return tr_asset_ref(asset);
  }
  return tr_asset_new();
}

TrExit tr_sample_capture(const char *path, gboolean wants_markers, TrWhen when)
{
  g_autoptr(TrAsset) asset =
      tr_capture_can_read(path) ? tr_load_motion(path, !wants_markers) : load_markers(path);
  if (!asset || (!wants_markers && !tr_require_joints(asset->capture, path)))
    return TR_EXIT_FILE;
  if (wants_markers && (!asset->capture || asset->capture->markers->len == 0)) {
    tr_complain(_("%s: It has no markers."), path);
    return TR_EXIT_FILE;
  }
  return print_capture(asset->capture, wants_markers, when);
}
