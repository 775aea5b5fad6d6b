/* A record is one line of a scene. */
#pragma once

#include "src/model/asset.h"
#include "src/model/kind.h"

/* A record's place in its document. It never changes, and is the order of the file. */
typedef guint TrId;

/* The largest length, and the largest angle in degrees. */
#define TR_LARGEST_NUMBER 1e12
#define TR_LARGEST_ANGLE 1e7
#define TR_SMALLEST_POSITIVE 1e-12

typedef struct TrMaster TrMaster;

typedef struct {
  gboolean is_set;
  double number; /* also a choice's index, a link's id, and a formula's last result */
  char *text;    /* a text, a path, a number's formula, or a link's name until it is looked up */
  GArray
      *shape; /* double: x, y or x, y, z for each operand, or a vector; shared, and never changed */
  TrAsset *asset;        /* of a path, once it is loaded */
  const TrField *schema; /* of an open field: the operand's field that it sets, or NULL */
  const char *key;       /* of a field that sets a part's parameter: that one's name, interned */
} TrValue;

/* Where a member comes from: a record that an instance of a part puts in the document. */
typedef struct {
  TrId instance; /* TR_NONE for any other record */
  guint copy;
  TrId source;   /* in the master */
  guint64 stamp; /* of all that it was made from */
  guint64 start; /* of the pose that it was first put in */
} TrOrigin;

struct TrRecord {
  const TrKind *kind;
  TrId id;
  guint line;       /* in the file that it was read from, or 0 */
  char *name;       /* may be NULL */
  char *comment;    /* from its # to the end of the line; may be NULL */
  gboolean is_held; /* a point or a variable that keys set; only in the document of a frame */
  TrOrigin origin;
  TrMaster *master; /* of a part; shared */
  guint n_operands;
  TrId *operands;
  TrValue values[];
};

/* `operands` may be NULL, to be filled in later. */
TrRecord *tr_record_new(const TrKind *kind, const TrId *operands, guint n_operands);
TrRecord *tr_record_copy(const TrRecord *record);
void tr_record_free(TrRecord *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrRecord, tr_record_free)

/* Apart from their lines and comments. */
gboolean tr_record_equal(const TrRecord *one, const TrRecord *other);

static inline gboolean tr_record_is_member(const TrRecord *record)
{
  return record->origin.instance != TR_NONE;
}

static inline const TrField *tr_record_schema(const TrRecord *record, guint field)
{
  return record->values[field].schema ? record->values[field].schema : &record->kind->fields[field];
}

/* The open field that stands for this one of its operand, or else a free one, which then does.
 * Gives TR_NONE if there is neither. */
guint tr_record_open_field(TrRecord *record, const TrField *schema);

/* The field's value, or its default. */
double tr_record_number(const TrRecord *record, guint field);

static inline double tr_record_number_or(const TrRecord *record, guint field, double if_left_out)
{
  return record->values[field].is_set ? tr_record_number(record, field) : if_left_out;
}

TrVec3 tr_record_vector(const TrRecord *record, guint field, TrVec3 if_left_out);
TrVec3 tr_record_colour(const TrRecord *record, guint field);
/* TR_NONE if it is left out, or is no link. */
TrId tr_record_link(const TrRecord *record, guint field);
/* The index of the field that names an asset, or TR_NONE. */
guint tr_record_file_field(const TrRecord *record);
/* NULL if it names none, or that is not loaded. */
TrAsset *tr_record_asset(const TrRecord *record);
gboolean tr_record_has_formula(const TrRecord *record, guint field);
/* Whether the field has a text that may name other records: a formula, or an equation. */
gboolean tr_record_names_things(const TrRecord *record, guint field);
gboolean tr_record_has_range(const TrRecord *record);
TrMode tr_record_mode(const TrRecord *record);

/* These replace any formula. */
void tr_record_unset(TrRecord *record, guint field);
void tr_record_set_number(TrRecord *record, guint field, double number);
/* Leaves the field out if the number is its default. */
void tr_record_set_plainly(TrRecord *record, guint field, double number);
void tr_record_set_vector(TrRecord *record, guint field, TrVec3 vector);
/* Shares the asset, and leaves the path. */
void tr_record_set_asset(TrRecord *record, guint field, TrAsset *asset);
/* Leaves out z if it is 0 throughout. */
void tr_record_set_shape(TrRecord *record, guint field, const TrVec3 *points, guint n);
/* Sets a field as typed. A formula is kept for tr_document_evaluate() to work out. */
gboolean tr_record_parse_field(TrRecord *record, guint field, const char *text, GError **error);
/* The text that tr_record_parse_field() would read back, unless the field is a link. */
char *tr_record_format_field(const TrRecord *record, guint field);
/* Clears what cannot stand beside a field that was just set: a range, or what a range replaces. */
void tr_record_make_way(TrRecord *record, guint field);

/* Checks the values against their limits and each other. */
gboolean tr_record_check_values(const TrRecord *record, GError **error);

/* For points, and for the place of other records that start with x and y. */
TrVec3 tr_record_position(const TrRecord *record);
gboolean tr_record_is_spatial(const TrRecord *point);
void tr_record_set_position(TrRecord *record, TrVec3 position);

/* Where the shape field puts an operand. */
TrVec3 tr_record_shape_point(const TrRecord *record, guint field, guint operand);
