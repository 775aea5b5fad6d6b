/* Lifts a drawing off its paper. Where the paper goes is decided on a grid of square cells, and
 * only the soft edge pixel by pixel. */
#include "solvers/lists.h"
#include "src/skin/cutout-mask.h"
#include "src/skin/cutout-paper.h"

enum { MOST_CELLS_ACROSS = 1600, DEEPEST_FRINGE = 3, PEAK_RADIUS = 2 };
enum { RIPPLE_REACH = 6 /* pixels */, STRONGEST_RIPPLE = 32 };

/* As fractions of the picture's longer side. */
static const double WIDEST_BREAK = 0.01, WIDEST_SPECK = 0.004;

typedef enum { UNDECIDED, OUTSIDE, INSIDE, FRINGE } Zone;

typedef struct {
  const TrPaper *paper;
  TrPixels pixels;
  guint cell;       /* its side, in pixels */
  TrMask zones;     /* a Zone for each */
  guint8 *contrast; /* the greatest of each cell's pixels with the paper */
} Matte;

typedef struct {
  guint left, top, right, bottom;
  TrVec3 paper;
} Block;

static Block block_of(const Matte *matte, guint cell)
{
  const TrPixels pixels = matte->pixels;
  const guint x = cell % matte->zones.width * matte->cell;
  const guint y = cell / matte->zones.width * matte->cell;
  return (Block){x, y, MIN(x + matte->cell, pixels.width), MIN(y + matte->cell, pixels.height),
                 tr_paper_colour(matte->paper, (x + matte->cell / 2.0) / pixels.width,
                                 (y + matte->cell / 2.0) / pixels.height)};
}

static guint8 greatest_contrast(const Matte *matte, guint cell)
{
  const Block block = block_of(matte, cell);
  double greatest = 0;
  for (gsize y = block.top; y < block.bottom; y++)
    for (gsize x = block.left; x < block.right; x++) {
      const guint32 pixel = matte->pixels.pixels[y * matte->pixels.width + x];
      const double contrast = tr_contrast(tr_pixel_colour(pixel), block.paper);
      greatest = MAX(greatest, contrast);
    }
  return (guint8)MIN(greatest + 0.5, 255);
}

/* The contrast of the strongest ink within some cells. */
static double peak_near(const Matte *matte, guint cell, guint radius)
{
  const guint width = matte->zones.width, x = cell % width, y = cell / width;
  guint8 peak = 1;
  for (guint row = y - MIN(y, radius); row <= MIN(y + radius, matte->zones.height - 1); row++)
    for (guint column = x - MIN(x, radius); column <= MIN(x + radius, width - 1); column++)
      peak = MAX(peak, matte->contrast[row * width + column]);
  return peak;
}

/* A JPEG has faint ripples beside each strong line. */
static gboolean is_ink(const Matte *matte, guint cell)
{
  const double contrast = matte->contrast[cell];
  return contrast > matte->paper->grain &&
         (contrast > STRONGEST_RIPPLE ||
          contrast > 0.25 * peak_near(matte, cell, RIPPLE_REACH / matte->cell + 1));
}

static TrMask find_ink(const Matte *matte)
{
  TrMask ink = tr_mask_new(matte->zones.width, matte->zones.height);
  for (guint cell = 0; cell < tr_mask_size(&ink); cell++)
    ink.cells[cell] = is_ink(matte, cell) != 0;
  g_auto(TrMask) grown = tr_mask_grown(&ink, 1);
  tr_mask_drop_specks(&ink, &grown, pow(WIDEST_SPECK * MAX(ink.width, ink.height), 2));
  return ink;
}

/* Thickened lines have no small breaks, and part the open paper from the enclosed. Both then spread
 * back at one pace, so that they meet in the breaks, and the open paper fills every crevice. */
static void find_outside(const Matte *matte, const TrMask *ink)
{
  const guint radius = (guint)ceil(WIDEST_BREAK / 2 * MAX(ink->width, ink->height));
  g_auto(TrMask) thick = tr_mask_grown(ink, radius);
  g_auto(TrRegions) regions = tr_mask_regions(&thick);
  guint8 *zones = matte->zones.cells;
  g_autofree guint *queue = g_new(guint, tr_mask_size(ink));
  guint n = 0;
  for (guint cell = 0; cell < tr_mask_size(ink); cell++) {
    const TrRegion *region = &regions.all[regions.of_cell[cell]];
    const gboolean is_on_border = cell % ink->width % MAX(ink->width - 1, 1) == 0 ||
                                  cell / ink->width % MAX(ink->height - 1, 1) == 0;
    if (!ink->cells[cell] && (!region->is_set || is_on_border)) {
      zones[cell] = region->meets_border ? OUTSIDE : INSIDE;
      queue[n++] = cell;
    }
  }
  for (guint next = 0; next < n; next++)
    for (guint side = 0; side < 4; side++) {
      const guint cell = tr_mask_beside(ink, queue[next], side);
      if (cell != TR_NONE && zones[cell] == UNDECIDED && !ink->cells[cell]) {
        zones[cell] = zones[queue[next]];
        queue[n++] = cell;
      }
    }
}

/* The fringe reaches inward for as long as it is faint beside the ink near it. */
static void find_fringe(const Matte *matte)
{
  guint8 *zones = matte->zones.cells;
  g_autoptr(GArray) wave = tr_indices_new();
  for (guint cell = 0; cell < tr_mask_size(&matte->zones); cell++)
    if (zones[cell] == OUTSIDE)
      tr_indices_add(wave, cell);
  guint next = 0;
  for (guint depth = 0; depth < DEEPEST_FRINGE; depth++)
    for (const guint end = wave->len; next < end; next++)
      for (guint side = 0; side < 4; side++) {
        const guint cell = tr_mask_beside(&matte->zones, g_array_index(wave, guint, next), side);
        if (cell == TR_NONE || zones[cell] != UNDECIDED)
          continue;
        zones[cell] = FRINGE;
        if (matte->contrast[cell] < 0.6 * peak_near(matte, cell, PEAK_RADIUS))
          tr_indices_add(wave, cell);
      }
}

/* A pixel is alpha x ink + (1 - alpha) x paper, so without the paper it is premultiplied ink. */
static guint32 unblend(guint32 pixel, TrVec3 paper, double peak, double grain)
{
  const TrVec3 colour = tr_pixel_colour(pixel);
  const double contrast = tr_contrast(colour, paper);
  if (contrast <= grain / 2)
    return 0;
  const double alpha = fmin(contrast / (0.95 * peak), 1);
  const TrVec3 ink = tr_add_scaled(colour, paper, alpha - 1);
  guint32 unblended = (guint32)lround(255 * alpha);
  for (guint channel = 0; channel < 3; channel++)
    unblended =
        unblended << 8 | (guint32)lround(fmax(0, fmin(tr_component(ink, channel), 255 * alpha)));
  return unblended;
}

static void lift_cell(const Matte *matte, guint cell, guint32 *lifted)
{
  const Zone zone = matte->zones.cells[cell];
  if (zone == OUTSIDE)
    return;
  const Block block = block_of(matte, cell);
  const double peak = zone == FRINGE ? peak_near(matte, cell, PEAK_RADIUS) : 0;
  for (gsize y = block.top; y < block.bottom; y++)
    for (gsize x = block.left; x < block.right; x++) {
      const gsize i = y * matte->pixels.width + x;
      const guint32 pixel = matte->pixels.pixels[i];
      lifted[i] = zone == FRINGE ? unblend(pixel, block.paper, peak, matte->paper->grain) : pixel;
    }
}

TrPixels tr_paper_remove(const TrPaper *paper, TrPixels pixels, TrProgress *progress)
{
  const guint side = (MAX(pixels.width, pixels.height) - 1) / MOST_CELLS_ACROSS + 1;
  g_auto(TrMask) zones = tr_mask_new((pixels.width - 1) / side + 1, (pixels.height - 1) / side + 1);
  const guint n = tr_mask_size(&zones);
  g_autofree guint8 *contrast = g_new0(guint8, n);
  const Matte matte = {paper, pixels, side, zones, contrast};
  for (guint cell = 0; cell < n; cell++) {
    if (cell % zones.width == 0 && !tr_progress_report(progress, 0.15 * cell / n))
      return (TrPixels){0};
    contrast[cell] = greatest_contrast(&matte, cell);
  }
  g_auto(TrMask) ink = find_ink(&matte);
  find_outside(&matte, &ink);
  find_fringe(&matte);
  g_autofree guint32 *lifted = g_new0(guint32, (gsize)pixels.width * pixels.height);
  for (guint cell = 0; cell < n; cell++) {
    if (cell % zones.width == 0 && !tr_progress_report(progress, 0.2 + 0.1 * cell / n))
      return (TrPixels){0};
    lift_cell(&matte, cell, lifted);
  }
  return (TrPixels){pixels.width, pixels.height, g_steal_pointer(&lifted)};
}
