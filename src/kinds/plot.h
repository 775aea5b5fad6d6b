/* What can be read off a mechanism as it runs. */
#pragma once

#include "src/model/kind.h"

/* Those along x, y and z are in that order. */
typedef enum {
  TR_READING_X,
  TR_READING_Y,
  TR_READING_Z,
  TR_READING_SPEED,
  TR_READING_VX,
  TR_READING_VY,
  TR_READING_VZ,
  TR_READING_ACCELERATION,
  TR_READING_AX,
  TR_READING_AY,
  TR_READING_AZ,
  TR_READING_ANGLE,
  TR_READING_OMEGA,
  TR_READING_ALPHA,
  TR_READING_LENGTH,
  TR_READING_TRANSMISSION,
  TR_READING_ADVANTAGE,
  TR_READING_EFFORT,
  TR_READING_TENSION,
  TR_READING_REACTION,
  TR_READING_FORCE,
  TR_READING_RX,
  TR_READING_RY,
  TR_READING_RZ,
  TR_N_READINGS
} TrReadingType;

/* In the same order. */
extern const TrChoice tr_readings[TR_N_READINGS + 1];
