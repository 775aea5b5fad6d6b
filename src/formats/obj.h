/* Wavefront OBJ, and its MTL files. These are read here, because assimp loses the order of an
 * OBJ's vertices and drops those that no face uses. */
#pragma once

#include "src/formats/source.h"

/* The statements of either kind of file: a keyword and its words, on one line. */
typedef struct {
  const char *start, *at, *end;
  GString *text; /* the present statement, without its comment */
  char *cursor;
  guint line;
} TrStatements;

/* The bytes must outlast it. */
TrStatements tr_statements_of(GBytes *bytes);
void tr_statements_clear(TrStatements *statements);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrStatements, tr_statements_clear)
/* Returns the next one's keyword in lower case, or NULL at the end. */
const char *tr_statements_next(TrStatements *statements);
/* NULL when the statement has no more. */
char *tr_statements_word(TrStatements *statements);
/* All that is left of the statement, for a name that may have spaces. */
const char *tr_statements_rest(TrStatements *statements);
/* Fails, because the word is not a number. */
gboolean tr_statements_refuse(TrSource *source, const char *word);

/* Fills in the asset's materials from a library. `indices` gives each name's index plus 1. */
void tr_mtl_read(TrSource *source, const char *name, GHashTable *indices);

/* Appends to an array of TrTriangle, in the same sense as the polygon, which may be concave. The
 * corners are used up. */
void tr_polygon_cut(const TrFloat3 *positions, guint *corners, guint n, GArray *triangles);

gboolean tr_obj_save(const TrAsset *asset, const char *path, GError **error);
