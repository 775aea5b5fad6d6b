#include "solvers/flock.h"

/* The share of its sight within which it avoids another. */
#define ELBOW_ROOM 0.5
/* The rate at which it gets back to the flock's speed. */
#define PACING 4.0

/* In a throng each looks at only a sample, so that the cost stays linear. */
enum { MOST_SEEN_IN_A_CELL = 48 };

typedef struct {
  TrVec3 at, velocity;
  guint index;
} Bird;

/* Cells twice as wide as their sight, so that all that one sees is in the nearest two along each
 * axis. They are hashed into buckets, and the birds sorted by those. */
typedef struct {
  double width;
  guint mask;
  guint *starts; /* of each bucket, and of one past the last */
  Bird *birds;
} Grid;

static guint cell_of(double cells)
{
  return (guint)(gint64)floor(CLAMP(cells, -1e15, 1e15));
}

/* Neighbouring cells differ in the lowest three bits, so no bucket is looked at twice. */
static guint bucket_at(const Grid *grid, guint x, guint y, guint z)
{
  const guint hash = (x >> 1) * 73856093U ^ (y >> 1) * 19349663U ^ (z >> 1) * 83492791U;
  return (hash << 3 | (x & 1) << 2 | (y & 1) << 1 | (z & 1)) & grid->mask;
}

static guint bucket_of(const Grid *grid, TrVec3 at)
{
  const TrVec3 cells = tr_scale(at, 1 / grid->width);
  return bucket_at(grid, cell_of(cells.x), cell_of(cells.y), cell_of(cells.z));
}

static Grid grid_of(const TrParticle *particles, guint n, double sight)
{
  const guint n_buckets = 8U << g_bit_storage(n / 4);
  const Grid grid = {2 * sight, n_buckets - 1, g_new0(guint, n_buckets + 1), g_new0(Bird, n)};
  for (guint i = 0; i < n; i++)
    grid.starts[bucket_of(&grid, particles[i].at)]++;
  for (guint b = 0; b < n_buckets; b++)
    grid.starts[b + 1] += grid.starts[b];
  for (guint i = n; i-- > 0;)
    grid.birds[--grid.starts[bucket_of(&grid, particles[i].at)]] =
        (Bird){particles[i].at, particles[i].velocity, i};
  return grid;
}

/* Sums over those that one sees. Lengths are in sights. */
typedef struct {
  double count;
  TrVec3 offset, velocity, away;
} Sighting;

static void look_in(const Grid *grid, guint bucket, const Bird *bird, Sighting *seen)
{
  const Bird *first = grid->birds + grid->starts[bucket];
  const guint n = grid->starts[bucket + 1] - grid->starts[bucket];
  const guint stride = n / MOST_SEEN_IN_A_CELL + 1;
  for (guint i = bird->index % stride; i < n; i += stride) {
    const TrVec3 offset = tr_scale(tr_sub(first[i].at, bird->at), 2 / grid->width);
    const double square = tr_dot(offset, offset);
    if (square >= 1 || first + i == bird)
      continue;
    seen->count += stride;
    seen->offset = tr_add_scaled(seen->offset, offset, stride);
    seen->velocity = tr_add_scaled(seen->velocity, first[i].velocity, stride);
    if (square > 0 && square < ELBOW_ROOM * ELBOW_ROOM)
      seen->away = tr_add_scaled(seen->away, offset, stride * (1 / ELBOW_ROOM - 1 / sqrt(square)));
  }
}

static Sighting look_round(const Grid *grid, const Bird *bird, gboolean is_planar)
{
  const TrVec3 cells = tr_scale(bird->at, 1 / grid->width);
  const guint x = cell_of(cells.x - 0.5);
  const guint y = cell_of(cells.y - 0.5);
  const guint z = is_planar ? 0 : cell_of(cells.z - 0.5);
  Sighting seen = {0};
  for (guint i = 0; i < (is_planar ? 4U : 8U); i++)
    look_in(grid, bucket_at(grid, x + (i & 1), y + (i >> 1 & 1), z + (i >> 2)), bird, &seen);
  return seen;
}

/* How much of the way it goes at this rate, which can never be too far. */
static double share_of(double rate, double seconds)
{
  return -expm1(-rate * seconds);
}

void tr_flock_steer(const TrFlock *flock, gboolean is_planar, double seconds, TrParticle *particles,
                    guint n)
{
  const Grid grid = grid_of(particles, n, flock->sight);
  const double align = share_of(flock->align, seconds);
  const double gather = share_of(flock->gather, seconds) * flock->speed;
  const double avoid = share_of(flock->avoid, seconds) * flock->speed;
  const double pace = share_of(PACING, seconds);
  for (const Bird *bird = grid.birds; bird < grid.birds + n; bird++) {
    const Sighting seen = look_round(&grid, bird, is_planar);
    TrVec3 velocity = bird->velocity;
    if (seen.count > 0) {
      velocity = tr_lerp(velocity, tr_scale(seen.velocity, 1 / seen.count), align);
      velocity = tr_add_scaled(velocity, seen.offset, gather / seen.count);
      velocity = tr_add_scaled(velocity, seen.away, avoid / fmax(tr_length(seen.away), 1));
    }
    particles[bird->index].velocity =
        tr_lerp(velocity, tr_scale(tr_unit(velocity), flock->speed), pace);
  }
  g_free(grid.starts);
  g_free(grid.birds);
}
