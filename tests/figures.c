#include "tests/figures.h"

TrSurface sheet_new(guint columns, guint rows, guint material)
{
  TrSurface sheet = tr_surface_new((columns + 1) * (rows + 1), 2 * columns * rows, material);
  sheet.uvs = tr_shared_new(TrUv, sheet.n_vertices);
  TrTriangle *next = sheet.triangles;
  for (guint row = 0, i = 0; row <= rows; row++)
    for (guint column = 0; column <= columns; column++, i++) {
      sheet.uvs[i] = (TrUv){(float)column / (float)columns, (float)row / (float)rows};
      sheet.positions[i] = (TrFloat3){2 * sheet.uvs[i].u - 1, 1 - 2 * sheet.uvs[i].v, 0};
      if (row < rows && column < columns) {
        *next++ = (TrTriangle){{i, i + columns + 1, i + 1}};
        *next++ = (TrTriangle){{i + 1, i + columns + 1, i + columns + 2}};
      }
    }
  tr_surface_find_normals(&sheet, NULL);
  return sheet;
}

static void weigh(const TrWeights *weights, guint vertex, double along, guint n_joints)
{
  const int first = (int)(along * n_joints) - (int)weights->width / 2;
  for (guint k = 0; k < weights->width; k++) {
    const guint joint = (guint)CLAMP(first, 0, (int)(n_joints - weights->width)) + k;
    const double away = along * n_joints - joint - 0.5;
    weights->joints[vertex * weights->width + k] = (guint16)joint;
    weights->weights[vertex * weights->width + k] = (float)(1 / (1 + pow(away, 4)));
  }
  tr_weights_tidy(weights, vertex);
}

TrSurface column_new(guint around, guint along, guint n_joints, guint width)
{
  TrSurface column = sheet_new(around, along, 0);
  column.weights = tr_weights_new(column.n_vertices, width);
  for (guint i = 0; i < column.n_vertices; i++) {
    const double y = column.positions[i].y;
    const double angle = G_PI * column.positions[i].x;
    const double radius = sqrt(1 - pow(y, 4)) * (0.42 + 0.08 * cos(9 * y) + 0.02 * cos(5 * angle));
    column.positions[i] = tr_narrow(tr_vec(radius * sin(angle), y, radius * cos(angle)));
    weigh(&column.weights, i, (y + 1) / 2, n_joints);
  }
  tr_surface_find_normals(&column, NULL);
  return column;
}

TrAffine *column_pose(guint n_joints, double bend)
{
  TrAffine *joints = g_new(TrAffine, n_joints);
  TrAffine map = TR_IDENTITY;
  for (guint i = 0; i < n_joints; i++) {
    const TrVec3 head = {0, 2.0 * i / n_joints - 1, 0};
    const TrQuat turn = tr_quat_about(tr_unit(tr_vec(0.3, 0.5, 1)), bend * cos(4 * head.y + 4));
    joints[i] = map = tr_affine_times(map, tr_affine_rigid(turn, head, head));
  }
  return joints;
}

TrImage *chequers_new(guint side, guint32 one, guint32 other)
{
  const TrPixels pixels = {side, side, g_new(guint32, (gsize)side * side)};
  for (guint y = 0; y < side; y++)
    for (guint x = 0; x < side; x++)
      pixels.pixels[y * side + x] = (8 * x / side + 8 * y / side) % 2 ? other : one;
  return tr_image_new_from_pixels(pixels);
}
