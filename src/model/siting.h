/* Where a copy of a master goes: it is mirrored in x if need be, turned about z, and then moved. */
#pragma once

#include "src/model/record.h"

struct TrSiting {
  TrVec3 shift;
  double degrees;
  gboolean is_mirrored;
};

TrVec3 tr_siting_direction(const TrSiting *siting, TrVec3 direction);
TrVec3 tr_siting_place(const TrSiting *siting, TrVec3 at);
TrVec3 tr_siting_unplace(const TrSiting *siting, TrVec3 at);

/* Through its kind, or else plainly. Each of these keeps a formula as a formula. */
void tr_record_site(TrRecord *record, const TrSiting *siting);
/* Shapes and vectors are sited, and a mirror changes the sign of angles, their rates and torques.
 */
void tr_record_site_plainly(TrRecord *record, const TrSiting *siting);

/* Moves an instance by its fields, as far as its points do not place it. */
void tr_instance_shift(TrRecord *instance, TrVec3 offset);

/* Makes a number `offset` plus `factor` times itself. */
void tr_record_scale_field(TrRecord *record, guint field, double factor, double offset);
/* Changes the signs of its min and max, which change places. */
void tr_record_mirror_range(TrRecord *record);
/* Sites the numbers from this field on as x, y and z: as a place, or else as a direction. */
void tr_record_site_numbers(TrRecord *record, guint first, const TrSiting *siting,
                            gboolean is_place);
/* For a record whose first numbers are plainly its position. */
void tr_record_site_position(TrRecord *record, const TrSiting *siting);
