/* Puts untidy data right. What is right already stays as it is, to the last bit, so that a file
 * comes out the same however often it is read and written. */
#pragma once

#include "src/model/asset.h"

gboolean tr_floats_are_finite(const float *numbers, gsize n);

/* Gives every vertex a unit normal. `same` is as for tr_surface_find_normals(). */
void tr_mend_normals(TrSurface *surface, const guint *same);
TrQuat tr_mend_turn(TrQuat turn);
/* Makes each time later than the last and none before `earliest`, and rotations of unit length. */
void tr_mend_channel(TrChannel *channel, float earliest);

/* Red, green, blue and alpha from 0 to 1, as 0xAARRGGBB. */
guint32 tr_colour_pack(const double parts[4]);
void tr_colour_unpack(guint32 colour, double parts[4]);
/* For a file that gives none. Vertices that have colours of their own get a white one. */
TrMaterial *tr_add_plain_material(TrAsset *asset, const char *name, gboolean has_colours);

/* A shared copy of the items. */
gpointer tr_shared_from_array(GArray *array);
/* Gives a surface that has none a copy of these TrTriangle and TrRun. */
void tr_surface_take_runs(TrSurface *surface, GArray *triangles, GArray *runs);
