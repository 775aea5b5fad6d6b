/* The heaviest few joints of a vertex, gathered one at a time so that no more need be kept. */
#pragma once

#include "src/model/surface.h"

/* One more than is ever used, because that one tells how much to prune. */
enum { TR_N_SHARES = 9 };

/* Heaviest first. It starts as zeros. */
typedef struct {
  float weights[TR_N_SHARES];
  guint16 joints[TR_N_SHARES];
} TrShares;

/* Each joint may be offered once. The order of the offers makes no difference. */
void tr_shares_offer(TrShares *shares, guint joint, double weight);
/* 4, or 8 if some vertex would miss its fifth joint. */
guint tr_shares_width(const TrShares *shares, guint n_vertices);
void tr_shares_write(const TrShares *shares, const TrWeights *weights, guint vertex);
