/* A pose record keeps how some bones' joints are set, to come back to. */
#pragma once

#include "src/kinds/skeleton.h"

/* A joint's pose as one vector along its axis: as long as its angle in degrees, or its travel. */
TrVec3 tr_pose_vector(const TrBone *bone);
/* Gives a bone the part of that pose which its joint can take. */
void tr_pose_set_vector(TrDocument *document, TrId bone, TrVec3 vector);

/* An unnamed record of these bones as they are. */
TrRecord *tr_pose_new(const TrDocument *document, TrIndices bones);
/* Makes it hold its bones' joints as they now are. */
void tr_pose_update(TrDocument *document, const TrRecord *pose);
/* Sets the bones' fields. The document must then be compiled and solved again. */
void tr_pose_apply(TrDocument *document, const TrRecord *pose);
