/* A master is the design of a part: a document of its own, which never changes and so is shared.
 * The record of the part has it. An instance puts a copy of each of its records in the scene. */
#pragma once

#include "src/model/document.h"

enum { TR_MASTER_FILE, TR_MASTER_NAME };

enum { TR_MOST_OVERRIDES = 24 };
typedef enum {
  TR_INSTANCE_PART,
  TR_INSTANCE_COUNT,
  TR_INSTANCE_X,
  TR_INSTANCE_Y,
  TR_INSTANCE_Z,
  TR_INSTANCE_ANGLE,
  TR_INSTANCE_MIRROR,
  TR_INSTANCE_OVERRIDE, /* the first of many, each with a key */
} TrInstanceField;

struct TrMaster {
  TrDocument *document;
  TrMaster *file; /* for a part in another file: all of that, which owns the document; or NULL */
  GArray *ports;  /* TrId: the points that an instance's operands stand for */
  guint size;     /* how many records it has, with the members of its own instances */
  double extent;  /* how far its points are from each other, roughly */
  gboolean is_anchored; /* something in it depends on where it is, or which way up */
  guint64 design, pose; /* hashes of all its records, and of just their pose */
};

/* Takes the document, which must be sound. */
TrMaster *tr_master_new(TrDocument *document);
/* One of the parts of a whole file, or that file itself, for use in another. */
TrMaster *tr_master_new_linked(TrMaster *file, const TrMaster *part);
/* Either takes NULL. */
TrMaster *tr_master_ref(TrMaster *master);
void tr_master_unref(TrMaster *master);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrMaster, tr_master_unref)

/* A copy to change or to solve, with its comments. `scene` has the part, and must outlive the copy.
 */
TrDocument *tr_master_open(const TrMaster *master, const TrDocument *scene);
/* Where the parts that it uses are looked up. */
const TrDocument *tr_master_library(const TrMaster *master, const TrDocument *scene);
/* Where a port is drawn; the origin if there is no such port. */
TrVec3 tr_master_port(const TrMaster *master, guint port);
/* Whether an instance gets a copy of this record of it. */
gboolean tr_master_lends(const TrMaster *master, const TrRecord *record);
gboolean tr_master_grounds(const TrMaster *master, TrId port);
/* It has a ground of its own, and a second port that moves against that, as a leg's crank pin does.
 */
gboolean tr_master_stays_upright(const TrMaster *master);
/* Whether a part can have records of this kind. */
gboolean tr_kind_suits_parts(const TrKind *kind);

/* The record of a part, in the document or its library; or NULL. */
const TrRecord *tr_document_find_part(const TrDocument *document, const char *name);
/* Adds the names of the parts that a document's instances are of, and of those within them, to an
 * array that does not own them. Parts within one from another file are that file's affair. */
void tr_document_list_parts(const TrDocument *document, const TrDocument *scene, GPtrArray *names);
/* Gives the part a new master, and takes that. */
void tr_document_set_master(TrDocument *document, TrId part, TrMaster *master);

static inline gboolean tr_record_is_instance(const TrRecord *record)
{
  return record && record->kind->provides == TR_SLOT_INSTANCE;
}

static inline gboolean tr_member_has_pose(const TrRecord *member)
{
  return member->name && tr_kind_flagged_field(member->kind, TR_FIELD_POSE) != TR_NONE;
}

/* The instance in the scene's own records that a member belongs to, or else the record itself. */
const TrRecord *tr_record_root(const TrDocument *document, const TrRecord *record);
/* What the names of one copy's members start with. */
char *tr_instance_prefix(const char *name, gboolean is_array, guint index);
/* The field of an instance that sets this parameter, or else a free one, which then does; or
 * TR_NONE. */
guint tr_instance_override(TrRecord *instance, const char *parameter);

/* FNV-1a. A hash starts from this. */
#define TR_EMPTY_HASH G_GUINT64_CONSTANT(0xcbf29ce484222325)
guint64 tr_hash(guint64 hash, gconstpointer bytes, gsize length);
/* Of its fields that have all of the flags. */
guint64 tr_record_hash(guint64 hash, const TrRecord *record, TrFieldFlags flags);
