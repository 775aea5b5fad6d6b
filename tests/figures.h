/* Skinned and textured surfaces for tests and benchmarks. */
#pragma once

#include "src/model/asset.h"

/* The square from -1 to 1 in x and y, facing +z, with the whole of a picture on it. */
TrSurface sheet_new(guint columns, guint rows, guint material);
/* A closed, lumpy column from y = -1 to 1, whose vertices follow `width` of a chain of joints. */
TrSurface column_new(guint around, guint along, guint n_joints, guint width);
/* Bends that chain to and fro, by up to so many radians at a joint. */
TrAffine *column_pose(guint n_joints, double bend);
/* Squares, eight to a side. */
TrImage *chequers_new(guint side, guint32 one, guint32 other);
