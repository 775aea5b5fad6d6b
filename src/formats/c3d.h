/* The numbers and parameters of a C3D file. */
#pragma once

#include "src/formats/source.h"

enum { TR_C3D_BLOCK = 512 };

typedef enum { TR_C3D_INTEL = 84, TR_C3D_DEC, TR_C3D_MIPS } TrC3dProcessor;

typedef struct {
  const guint8 *bytes;
  gsize size; /* a block or more, unless opening it failed */
  TrC3dProcessor processor;
  GHashTable *groups;     /* their numbers, by name */
  GHashTable *parameters; /* by "NUMBER:NAME" */
} TrC3d;

TrC3d tr_c3d_open(TrSource *source);
void tr_c3d_clear(TrC3d *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrC3d, tr_c3d_clear)

static inline guint16 tr_c3d_word(const TrC3d *file, const guint8 *at)
{
  return (guint16)(file->processor == TR_C3D_MIPS ? at[0] << 8 | at[1] : at[1] << 8 | at[0]);
}

double tr_c3d_real(const TrC3d *file, const guint8 *at);

/* Names are in upper case. */

/* NAN if there is none. Whole numbers are taken to have no sign. */
double tr_c3d_number(const TrC3d *file, const char *group, const char *name, guint index);
/* Without padding. A list of over 255 goes on in NAME2, NAME3 and so on. */
GPtrArray *tr_c3d_texts(const TrC3d *file, const char *group, const char *name);
