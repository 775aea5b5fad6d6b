#include "src/capture/landmarks-body.h"

enum { X, Y, Z };

/* clang-format off */
static const TrAnatomy anatomy[TR_N_SEGMENTS] = {
  [TR_PELVIS] = {"Hips", TR_PELVIS, Y, {0, 0.97, 0}, {0, 0, 0}, 0.08, 0, {{0, 0, 0, 0}}},
  [TR_WAIST] = {"Spine", TR_PELVIS, Y, {0, 1.07, 0}, {0, 0, 0}, 0.06, 0,
                {{-0.7, 1.1, 0, 0.15}, {-0.7, 0.7, 0, 0.12}, {-0.7, 0.7, 0, 0.13}}},
  [TR_CHEST] = {"Chest", TR_WAIST, Y, {0, 1.25, 0}, {0, 0, 0}, 0.06, 0,
                {{-0.7, 0.9, 0, 0.15}, {-0.9, 0.9, 0, 0.18}, {-0.7, 0.7, 0, 0.13}}},
  [TR_NECK] = {"Neck", TR_CHEST, Y, {0, 1.49, 0}, {0, 0, 0}, 0.1, 0.005,
               {{-0.9, 1, 0, 0.25}, {-0.9, 0.9, 0, 0.25}, {-0.7, 0.7, 0, 0.2}}},
  [TR_HEAD] = {"Head", TR_NECK, Y, {0, 1.595, 0.02}, {0, 0.155, 0}, 0.04, 0.005,
               {{-0.9, 0.8, 0, 0.25}, {-1, 1, 0, 0.3}, {-0.6, 0.6, 0, 0.15}}},
  [TR_COLLAR] = {"Shoulder", TR_CHEST, X, {0.025, 1.43, 0}, {0, 0, 0}, 0.08, 0.008,
                 {{0, 0, 0, 0}, {-0.6, 0.6, 0, 0.12}, {-0.4, 0.9, 0, 0.12}}},
  [TR_UPPER_ARM] = {"Arm", TR_COLLAR, X, {0.18, 1.41, 0}, {0, 0, 0}, 0.05, 0.004,
                    {{-2.6, 2, 0, 0.7}, {-2.7, 1.5, 0, 0.9}, {-2.4, 2.1, -1.35, 0.9}}},
  [TR_FOREARM] = {"ForeArm", TR_UPPER_ARM, X, {0.475, 1.41, 0}, {0, 0, 0}, 0.05, 0,
                  {{-2, 2, 0, 0.6}, {-2.8, 0, -0.25, 0.9}, {0, 0, 0, 0}}},
  [TR_HAND] = {"Hand", TR_FOREARM, X, {0.73, 1.41, 0}, {0.17, 0, 0}, 0.05, 0,
               {{0, 0, 0, 0}, {-0.7, 0.8, 0, 0.25}, {-1.5, 1.5, 0, 0.4}}},
  [TR_THIGH] = {"UpLeg", TR_PELVIS, Y, {0.087, 0.92, 0}, {0, 0, 0}, 0.05, 0.003,
                {{-2.6, 1.2, 0, 0.7}, {-1.3, 1.5, 0, 0.3}, {-0.9, 1.8, 0.02, 0.35}}},
  [TR_SHANK] = {"Leg", TR_THIGH, Y, {0.087, 0.495, 0}, {0, 0, 0}, 0.05, 0,
                {{0, 2.8, 0.1, 0.8}, {0, 0, 0, 0}, {0, 0, 0, 0}}},
  [TR_FOOT] = {"Foot", TR_SHANK, Y, {0.087, 0.075, 0}, {0, 0, 0}, 0.06, 0,
               {{-1, 1.4, 0, 0.4}, {-0.9, 0.9, 0.05, 0.25}, {-0.8, 0.8, 0, 0.2}}},
  [TR_TOES] = {"ToeBase", TR_FOOT, Z, {0.087, 0.02, 0.135}, {0, 0, 0.065}, 0.06, 0.005,
               {{-1.3, 0.4, 0, 0.25}, {0, 0, 0, 0}, {0, 0, 0, 0}}},
};
/* clang-format on */

const TrAnatomy *tr_anatomy(guint joint)
{
  return &anatomy[tr_body_segment(joint)];
}

guint tr_body_parent(guint joint)
{
  return joint == TR_PELVIS ? TR_NONE
                            : tr_body_joint(tr_anatomy(joint)->parent, tr_body_side(joint));
}

TrVec3 tr_body_at(guint joint)
{
  return tr_body_mirror(tr_anatomy(joint)->at, tr_body_side(joint));
}
