/* libtrammel: linkages, skeletons and constrained drawings.
 * SPDX-License-Identifier: GPL-3.0-or-later
 *
 * Compile with `pkg-config --cflags --libs trammel`. These rules hold for every function:
 *
 * - Records, kinds, fields and options go by the names that a scene file uses. Texts are UTF-8, and
 *   numbers in them have a decimal point in every locale. Lengths are in the scene's units, angles
 *   in degrees, and Y is up.
 * - One that can fail returns FALSE or NULL, and sets `*error` unless `error` is NULL or is set
 *   already. It then writes no other result.
 * - A pointer for a result may be NULL if that is not wanted. Any other may be NULL only where that
 *   is said, and is otherwise an error.
 * - What is returned is the caller's, unless it is const. Free a text or numbers with g_free(), and
 *   a list of texts, which ends with NULL, with g_strfreev().
 * - A scene is for one thread at a time. Separate scenes can be used at once.
 * - Nothing is printed. */
#ifndef TRAMMEL_H
#define TRAMMEL_H

#include <glib.h>

G_BEGIN_DECLS

/* Errors */

#define TRAMMEL_ERROR (trammel_error_quark())

/* Later releases may add codes. Messages are for people, in their language, and may change. */
typedef enum {
  /* An argument, or a name or value in it, is wrong. The scene is as it was. */
  TRAMMEL_ERROR_INVALID = 0,
  /* A file cannot be read or written, or is damaged. */
  TRAMMEL_ERROR_FILE = 1,
  /* Constraints conflict, or a move met a limit. The scene has gone as far as it could. */
  TRAMMEL_ERROR_CANNOT_HOLD = 2
} TrammelError;

/* The domain of every error from this library. */
GQuark trammel_error_quark(void);

/* What this release has */

/* Such as "0.1.0". */
const char *trammel_version(void);

/* The keywords of all kinds of record: "bar", "motor" and so on. */
char **trammel_list_kinds(void);

/* The keywords of a kind's fields. The first is its main one. */
char **trammel_list_fields(const char *kind, GError **error);

/* Scenes
 *
 * A scene starts as a drawing, whose points need be only roughly right. It is assembled, to the
 * nearest pose in which its constraints hold, by the first function that reads, moves, draws or
 * writes it. Adding, removing, listing, copying and setting options assemble nothing. */

typedef struct TrammelScene TrammelScene;

/* An empty scene. Files that it names are looked for from the present folder. */
TrammelScene *trammel_scene_new(void);

/* Reads a scene file, or makes a scene of a mesh, a picture or a motion capture. */
TrammelScene *trammel_scene_open(const char *path, GError **error);

/* Reads the text of a scene file. Files that it names are looked for from `folder`, or for NULL
 * from the present one. */
TrammelScene *trammel_scene_read(const char *text, const char *folder, GError **error);

/* A separate scene with the same records, pose and options, such as for another thread. */
TrammelScene *trammel_scene_copy(const TrammelScene *scene, GError **error);

/* Does nothing with NULL. */
void trammel_scene_free(TrammelScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrammelScene, trammel_scene_free)

/* Sets how the scene is solved, sampled or drawn. Options are not saved. A NULL `value` restores
 * the default, which is the first of these:
 *
 *   solver  auto, lm, relax, dls, ccd or fabrik
 *   clip    The clip of a skin to play: the first if the scene has no keys or strips; or a name, an
 *           index or none. One that is not there is an error when it is to be played.
 *   view    The scene's own; or front, side, top or oblique
 *   look    Of skins: solid, wireframe or x-ray
 *   rig     Whether bones are drawn over their skins: off or on
 *   blur    How many moments are averaged in each frame of a film: 1 to 64 */
gboolean trammel_scene_set_option(TrammelScene *scene, const char *option, const char *value,
                                  GError **error);

/* What was worth saying but was no error, since this was last called: that a skin's file is
 * missing, say. The first hundred are kept. The list is empty if there are none, or for NULL. */
char **trammel_scene_take_warnings(TrammelScene *scene);

/* Building */

/* Adds a record. `name` may be NULL, but only named records can be read, set or removed. `operands`
 * lists the names of records that are there already, and `fields` lists texts of the form
 * "FIELD=VALUE". Each list ends with NULL, or is NULL. Nothing needs quoting. A dimension that is
 * left out is measured from the drawing.
 *
 *   trammel_scene_add(scene, "crank", "bar", (const char *[]){"O", "A", NULL},
 *                     (const char *[]){"length=40", NULL}, &error); */
gboolean trammel_scene_add(TrammelScene *scene, const char *name, const char *kind,
                           const char *const *operands, const char *const *fields, GError **error);

/* Adds lines as a scene file has them, without the version: all of them, or none. Adding takes time
 * in proportion to the whole scene, so this is the way to add thousands. */
gboolean trammel_scene_add_text(TrammelScene *scene, const char *lines, GError **error);

/* Removes a record, and all that are built on it. A parameter or a part that is in use stays, with
 * an error. */
gboolean trammel_scene_remove(TrammelScene *scene, const char *name, GError **error);

/* Reading and setting fields. A NULL `field` is the record's main one. */

/* The names of the records of a kind, or for NULL of every kind, in the order of the file. */
char **trammel_scene_list(const TrammelScene *scene, const char *kind, GError **error);

/* A field of any type as it would be typed: its formula, if it has one. It is empty if the field is
 * left out and has no default. */
char *trammel_scene_get_text(TrammelScene *scene, const char *name, const char *field,
                             GError **error);

/* A numeric field in the present pose. It is NAN if the field is left out and has no default. */
gboolean trammel_scene_get_number(TrammelScene *scene, const char *name, const char *field,
                                  double *number, GError **error);

/* Where a point is in the present pose: x, y and z. */
gboolean trammel_scene_get_position(TrammelScene *scene, const char *point, double position[3],
                                    GError **error);

/* Sets a field of any type as it would be typed, or leaves it out for NULL or an empty text. The
 * pose follows in one continuous move, and so keeps its branch. If that meets a limit, the field
 * has the value that was reached, and the error is TRAMMEL_ERROR_CANNOT_HOLD. So it is too if the
 * value was taken but has made a conflict. */
gboolean trammel_scene_set_text(TrammelScene *scene, const char *name, const char *field,
                                const char *text, GError **error);

/* The same for a numeric field. This is how a motor is turned. */
gboolean trammel_scene_set_number(TrammelScene *scene, const char *name, const char *field,
                                  double number, GError **error);

/* Solving */

/* Assembles the scene if need be, and returns whether every constraint holds. If not, the error
 * names what conflicts, and the lengths that would mend it. */
gboolean trammel_scene_solve(TrammelScene *scene, GError **error);

/* Pulls a point in a straight line, as the pointer does. Constraints hold, drivers give way, and a
 * place that is out of reach is no error. */
gboolean trammel_scene_drag(TrammelScene *scene, const char *point, double x, double y, double z,
                            GError **error);

/* Puts a joint in its other assembly, or fails with TRAMMEL_ERROR_CANNOT_HOLD if it has none. */
gboolean trammel_scene_flip(TrammelScene *scene, const char *point, GError **error);

/* With drivers and goals switched off: how many finite motions there are, how many equations say
 * nothing new, and whether this pose has a first-order motion that leads nowhere. */
gboolean trammel_scene_count_freedom(TrammelScene *scene, int *motions, int *redundant,
                                     gboolean *is_singular, GError **error);

/* A smallest set of records that cannot hold together; empty if all holds. One without a name is
 * given as "line 12". */
char **trammel_scene_list_conflicts(TrammelScene *scene, GError **error);

/* Takes a reading of a record in the present pose, as a plot would: "speed" of a point, "omega" or
 * "tension" of a bar, "effort" of a motor and so on. `driver` runs at its speed while the others
 * hold still; with NULL all run. The value is NAN where it is indeterminate or has no bound. */
gboolean trammel_scene_measure(TrammelScene *scene, const char *name, const char *reading,
                               const char *driver, double *value, GError **error);

/* Playing and drawing
 *
 * These play from the present pose, which is frame 0, and leave the scene in it. Keys apply,
 * drivers run at their speeds, and forces act. Frames go up to 10,000,000. Whatever cannot hold on
 * the way is a warning, and no error. */

/* The frames in a second, and the first and last of a film of the whole scene. */
gboolean trammel_scene_get_timing(TrammelScene *scene, double *fps, int *first, int *last,
                                  GError **error);

/* Where things are at a frame, which may have a fraction. `what` is "points", "joints" (the heads
 * of bones), "vertices" (of the first mesh that has weights) or "particles". It gives `count`
 * things, with x, y and z of each in `positions` and a list of their `names`. One that is not on
 * stage then is at NAN. A frame is the same however it is reached, and is quickest in order. */
gboolean trammel_scene_sample(TrammelScene *scene, const char *what, double frame, gsize *count,
                              double **positions, char ***names, GError **error);

/* Draws a frame as .png, .svg or .pdf, by the ending of `path`. A side is 1 to 16,384 pixels. */
gboolean trammel_scene_render(TrammelScene *scene, const char *path, int width, int height,
                              int frame, GError **error);

/* The same in memory: rows from the top with no gaps, and a byte each of red, green, blue and alpha
 * for a pixel. Free it with g_bytes_unref(). */
GBytes *trammel_scene_render_pixels(TrammelScene *scene, int width, int height, int frame,
                                    GError **error);

/* Draws frames `first` to `last` as .gif, as numbered .png files, or with the program ffmpeg as
 * .mp4 or .webm. A side is 1 to 8,192 pixels. */
gboolean trammel_scene_render_film(TrammelScene *scene, const char *path, int width, int height,
                                   int first, int last, GError **error);

/* Saving. A file is replaced whole or not at all. */

/* The text of the scene's file in its present pose, with its comments and formulas. */
char *trammel_scene_write(TrammelScene *scene, GError **error);

/* Saves that text, with the paths in it leading from the new place to the same files. */
gboolean trammel_scene_save(TrammelScene *scene, const char *path, GError **error);

/* Writes the format of the path's ending, as `trammel-cli convert` does: .glb, .gltf, .obj, .bvh,
 * .trc, .dxf, a picture, a film, or .trammel with copies of its files beside it. */
gboolean trammel_scene_export(TrammelScene *scene, const char *path, GError **error);

G_END_DECLS

#endif
