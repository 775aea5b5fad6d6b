/* What a kind's build function uses to turn a record into constraints. */
#pragma once

#include "solvers/force.h"
#include "solvers/problem.h"
#include "src/model/document.h"

/* A driver record, as compiled. Its main field is its value. */
typedef struct {
  TrId record;
  guint constraint;
  double speed; /* radians or lengths a second */
} TrDriver;

struct TrBuilder {
  const TrDocument *document;
  TrProblem *problem;
  GArray *drivers; /* TrDriver */
  GArray *pens;    /* the anchors to trace */
  TrLoading *loading;
  const guint *anchor_of; /* by id */
  const guint *number_of; /* by id: the anchors of variables */
  guint *bone_of;         /* by id, once the bones are built */
  const TrRecord *record;
  const guint *points; /* the anchors of the record's points */
  guint n_points;
};

void tr_build(TrBuilder *builder, const TrRelation *relation, const guint *anchors,
              const double *values);

/* A relation on the record's points, whose one value is a field. */
void tr_build_field(TrBuilder *builder, const TrRelation *relation, guint field);
/* Keeps what the relation measures between the record's min and max. */
void tr_build_range(TrBuilder *builder, const TrRelation *relation);
/* The range if the record has one, and otherwise its main field. */
void tr_build_dimension(TrBuilder *builder, const TrRelation *relation);
/* Drives what the relation measures. The record's first two fields are its value and its speed, and
 * its last is its strength. */
void tr_build_driver(TrBuilder *builder, const TrRelation *relation);

void tr_build_goal(TrBuilder *builder, TrGoal goal);
/* On the record's one or two points, with three values. */
void tr_build_force(TrBuilder *builder, TrExertFunc exert, const double *values);

TrVec3 tr_builder_drawn(const TrBuilder *builder, guint anchor);
/* Whether all of the record's points are. */
gboolean tr_builder_is_planar(const TrBuilder *builder);
/* Whether the anchor is one of the points that a round operand has on its rim. */
gboolean tr_builder_is_on_rim(const TrBuilder *builder, guint operand, guint anchor);
