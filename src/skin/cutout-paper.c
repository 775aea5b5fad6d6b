#include "src/skin/cutout-paper.h"

#include <gsl/gsl_linalg.h>
#include <gsl/gsl_statistics_double.h>

enum { GRID = 96, N_SAMPLES = GRID * GRID, N_ON_BORDER = 4 * (GRID - 1), N_FITS = 5 };

/* Contrasts. The least grain leaves room for the ripples that a JPEG has beside a line. */
static const double LEAST_GRAIN = 12, GREATEST_GRAIN = 40, GREATEST_DRIFT = 45;
static const double LEAST_PLAIN_FRACTION = 0.7;

typedef struct {
  double u, v;
  TrVec3 colour;
} Sample;

/* Those on the border come first. */
static Sample *take_samples(TrPixels pixels)
{
  Sample *samples = g_new0(Sample, N_SAMPLES);
  guint n_outer = 0, n_inner = 0;
  for (gsize row = 0; row < GRID; row++)
    for (gsize column = 0; column < GRID; column++) {
      const gsize x = column * (pixels.width - 1) / (GRID - 1);
      const gsize y = row * (pixels.height - 1) / (GRID - 1);
      const gboolean is_outer = row % (GRID - 1) == 0 || column % (GRID - 1) == 0;
      samples[is_outer ? n_outer++ : N_ON_BORDER + n_inner++] =
          (Sample){((double)x + 0.5) / pixels.width, ((double)y + 0.5) / pixels.height,
                   tr_pixel_colour(pixels.pixels[y * pixels.width + x])};
    }
  return samples;
}

static TrVec3 usual_border_colour(const Sample *samples)
{
  double medians[3];
  for (guint channel = 0; channel < 3; channel++) {
    double values[N_ON_BORDER];
    for (guint i = 0; i < N_ON_BORDER; i++)
      values[i] = tr_component(samples[i].colour, channel);
    medians[channel] = gsl_stats_median(values, 1, N_ON_BORDER);
  }
  return tr_vec(medians[0], medians[1], medians[2]);
}

static void find_powers(double u, double v, double *powers)
{
  const double x = 2 * u - 1, y = 2 * v - 1;
  memcpy(powers, (double[]){1, x, y, x * x, x * y, y * y}, TR_PAPER_TERMS * sizeof(double));
}

TrVec3 tr_paper_colour(const TrPaper *paper, double u, double v)
{
  double powers[TR_PAPER_TERMS];
  find_powers(u, v, powers);
  TrVec3 colour = {0};
  for (guint i = 0; i < TR_PAPER_TERMS; i++)
    colour = tr_add_scaled(colour, paper->terms[i], powers[i]);
  return colour;
}

static double contrast_of(const TrPaper *paper, const Sample *sample)
{
  return tr_contrast(sample->colour, tr_paper_colour(paper, sample->u, sample->v));
}

/* A step of least squares over the samples that look like paper, damped so that it exists. */
static void fit(TrPaper *paper, const Sample *samples, guint n_samples)
{
  double normal[TR_PAPER_TERMS][TR_PAPER_TERMS] = {0};
  double steps[3][TR_PAPER_TERMS] = {0};
  for (const Sample *sample = samples; sample < samples + n_samples; sample++) {
    if (contrast_of(paper, sample) > paper->grain)
      continue;
    const TrVec3 miss = tr_sub(sample->colour, tr_paper_colour(paper, sample->u, sample->v));
    double powers[TR_PAPER_TERMS];
    find_powers(sample->u, sample->v, powers);
    for (guint i = 0; i < TR_PAPER_TERMS; i++) {
      for (guint k = 0; k < TR_PAPER_TERMS; k++)
        normal[i][k] += powers[i] * powers[k];
      for (guint channel = 0; channel < 3; channel++)
        steps[channel][i] += powers[i] * tr_component(miss, channel);
    }
  }
  gsl_matrix_view matrix = gsl_matrix_view_array(normal[0], TR_PAPER_TERMS, TR_PAPER_TERMS);
  gsl_matrix_add_diagonal(&matrix.matrix, 1);
  gsl_linalg_cholesky_decomp1(&matrix.matrix);
  for (guint channel = 0; channel < 3; channel++) {
    gsl_vector_view step = gsl_vector_view_array(steps[channel], TR_PAPER_TERMS);
    gsl_linalg_cholesky_svx(&matrix.matrix, &step.vector);
  }
  for (guint i = 0; i < TR_PAPER_TERMS; i++)
    paper->terms[i] = tr_add(paper->terms[i], tr_vec(steps[0][i], steps[1][i], steps[2][i]));
}

/* Six times the median is four standard deviations of grey noise. */
static double measure_grain(const TrPaper *paper, const Sample *samples)
{
  double contrasts[N_ON_BORDER];
  for (guint i = 0; i < N_ON_BORDER; i++)
    contrasts[i] = contrast_of(paper, &samples[i]);
  return fmax(LEAST_GRAIN, 6 * gsl_stats_median(contrasts, 1, N_ON_BORDER));
}

gboolean tr_paper_find(TrPaper *paper, TrPixels pixels)
{
  g_autofree Sample *samples = take_samples(pixels);
  const TrVec3 usual = usual_border_colour(samples);
  *paper = (TrPaper){.terms = {usual}};
  for (guint i = 0; i < N_FITS; i++) {
    paper->grain = fmin(measure_grain(paper, samples), GREATEST_GRAIN);
    fit(paper, samples, i < 2 ? N_ON_BORDER : N_SAMPLES);
  }
  paper->grain = measure_grain(paper, samples);
  guint n_plain = 0;
  for (guint i = 0; i < N_ON_BORDER; i++)
    n_plain += contrast_of(paper, &samples[i]) <= paper->grain &&
               tr_contrast(samples[i].colour, usual) <= GREATEST_DRIFT;
  return paper->grain <= GREATEST_GRAIN && n_plain >= LEAST_PLAIN_FRACTION * N_ON_BORDER;
}
