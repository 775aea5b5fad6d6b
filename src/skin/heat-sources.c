#include "src/skin/heat-sources.h"

#include "src/skin/heat-walls.h"
#include "src/skin/parallel.h"

enum { BATCH = 512, MOST_RAYS = 48 };

/* Squared distances within this ratio are a tie. */
static const double TIE = 1 + 2e-4;
/* These keep the equations well conditioned, for a heater on the skin or very far from it. */
static const double LEAST_HEAT = 1e-9, GREATEST_HEAT = 1e3;

typedef struct {
  const TrHeatMesh *mesh;
  const TrHeater *heaters;
  guint n_heaters;
  const TrWalls *walls;
  const float *depths; /* or NULL, if it is not flat */
  TrSight *tolerated;  /* for each piece, the worst sight that heat still passes through */
  TrHeatSource *sources;
  gboolean is_second_look;
  TrProgress *progress;
} Survey;

static guint index_of_least(const double *numbers, guint n)
{
  guint least = 0;
  for (guint i = 1; i < n; i++)
    if (numbers[i] < numbers[least])
      least = i;
  return least;
}

static void add_joint(TrHeatSource *source, guint joint)
{
  for (guint i = 0; i < source->n_joints; i++)
    if (source->joints[i] == joint)
      return;
  if (source->n_joints < TR_MOST_TIES)
    source->joints[source->n_joints++] = (guint16)joint;
}

/* A flat figure stands for a rounded one, whose skin is off the bone even where it is drawn over
 * it. Otherwise it would crease at each joint. */
static float heat_at(const Survey *survey, guint vertex, double distance)
{
  const double reach = distance + (survey->depths ? survey->depths[vertex] / 2 : 0);
  return (float)fmin(fmax(survey->mesh->areas[vertex] / (reach * reach), LEAST_HEAT),
                     GREATEST_HEAT);
}

/* `squares` is scratch, with a place for each heater. */
static TrHeatSource look_from(const Survey *survey, guint vertex, double *squares)
{
  const TrVec3 at = tr_widen(survey->mesh->positions[vertex]);
  const TrSight tolerated = survey->tolerated[survey->mesh->piece_of[vertex]];
  for (guint i = 0; i < survey->n_heaters; i++) {
    const TrVec3 gap = tr_sub(tr_heater_nearest(&survey->heaters[i], at), at);
    squares[i] = tr_dot(gap, gap);
  }
  TrHeatSource source = {0};
  double limit = G_MAXDOUBLE;
  for (guint n_rays = 0; n_rays < MOST_RAYS; n_rays++) {
    const guint i = index_of_least(squares, survey->n_heaters);
    const double square = squares[i];
    if (!(square <= limit))
      break;
    squares[i] = INFINITY;
    const TrSight sight =
        tolerated == TR_SIGHT_HIDDEN
            ? TR_SIGHT_CLEAR
            : tr_walls_sight(survey->walls, vertex, tr_heater_nearest(&survey->heaters[i], at));
    if (sight > tolerated)
      continue;
    if (source.n_joints == 0) {
      limit = square * TIE;
      source.heat = heat_at(survey, vertex, sqrt(square));
    }
    source.is_veiled |= sight == TR_SIGHT_VEILED;
    add_joint(&source, survey->heaters[i].joint);
  }
  return source;
}

static void look_from_batch(guint batch, gpointer data)
{
  const Survey *survey = data;
  const TrHeatMesh *mesh = survey->mesh;
  const double done = (double)batch * BATCH / mesh->n_vertices;
  if (!tr_progress_report(survey->progress,
                          survey->is_second_look ? 0.35 + 0.05 * done : 0.15 + 0.2 * done))
    return;
  g_autofree double *squares = g_new0(double, survey->n_heaters);
  for (guint v = batch * BATCH; v < MIN((batch + 1) * BATCH, mesh->n_vertices); v++)
    if (!survey->is_second_look ||
        (survey->sources[v].is_veiled && survey->tolerated[mesh->piece_of[v]] == TR_SIGHT_CLEAR))
      survey->sources[v] = look_from(survey, v, squares);
}

/* An eye or a button has no heater in it, and follows the nearest whatever is in the way. */
static gboolean is_loose(const Survey *survey, guint piece)
{
  const TrHeatMesh *mesh = survey->mesh;
  TrBox bounds = TR_EMPTY_BOX;
  for (guint v = mesh->piece_start[piece]; v < mesh->piece_start[piece + 1]; v++)
    tr_box_include(&bounds, mesh->positions[v]);
  for (guint i = 0; i < survey->n_heaters; i++)
    if (tr_box_meets_segment(&bounds, survey->heaters[i].from, survey->heaters[i].to))
      return FALSE;
  return TRUE;
}

/* A coat sees its bones only through the body. A leg sees its own bones clearly, and should not
 * take those that it sees through its neighbour. */
static gboolean is_clothing(const Survey *survey, guint piece)
{
  const TrHeatMesh *mesh = survey->mesh;
  double veiled = 0, clear = 0;
  for (guint v = mesh->piece_start[piece]; v < mesh->piece_start[piece + 1]; v++)
    if (survey->sources[v].is_veiled)
      veiled += mesh->areas[v];
    else if (survey->sources[v].n_joints > 0)
      clear += mesh->areas[v];
  return veiled > 2 * clear;
}

TrHeatSource *tr_heat_sources(const TrHeatMesh *mesh, const TrHeater *heaters, guint n_heaters,
                              TrProgress *progress)
{
  if (!tr_progress_report(progress, 0.1))
    return NULL;
  g_autoptr(TrWalls) walls = tr_walls_new(mesh);
  g_autofree float *depths = mesh->is_flat ? tr_heat_mesh_depths(mesh) : NULL;
  g_autofree TrSight *tolerated = g_new0(TrSight, mesh->n_pieces + 1);
  g_autofree TrHeatSource *sources = g_new0(TrHeatSource, mesh->n_vertices + 1);
  Survey survey = {mesh, heaters, n_heaters, walls, depths, tolerated, sources, FALSE, progress};
  const guint n_batches = (mesh->n_vertices + BATCH - 1) / BATCH;

  for (guint piece = 0; piece < mesh->n_pieces && tr_progress_report(progress, 0.15); piece++)
    tolerated[piece] = is_loose(&survey, piece) ? TR_SIGHT_HIDDEN : TR_SIGHT_VEILED;
  tr_in_parallel(n_batches, look_from_batch, &survey);
  for (guint piece = 0; piece < mesh->n_pieces; piece++)
    if (tolerated[piece] == TR_SIGHT_VEILED && !is_clothing(&survey, piece))
      tolerated[piece] = TR_SIGHT_CLEAR;
  survey.is_second_look = TRUE;
  tr_in_parallel(n_batches, look_from_batch, &survey);
  return tr_progress_report(progress, 0.4) ? g_steal_pointer(&sources) : NULL;
}
