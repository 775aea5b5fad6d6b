/* The shape of a traced path. */
#pragma once

#include "src/design/study.h"

/* A stretch is straight if it stays in a band this much of its length wide. */
#define TR_STRAIGHT_BAND 0.01

typedef struct {
  double stroke;          /* between its two farthest places */
  double width;           /* across that: 0 for a straight line */
  double straight_length; /* of its longest straight stretch */
  double straight_share;  /* of the travel, that the stretch takes */
  /* The slower way over the quicker; 0 unless it goes there and back once a cycle. */
  double time_ratio;
} TrExcursion;

/* `points` has one for each of the study's samples. */
TrExcursion tr_excursion_measure(const TrStudy *study, const TrVec3 *points);
