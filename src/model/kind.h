/* A kind describes one sort of record. The reader, the writer, the inspector, the tools, the
 * painter and the reference page all work from these descriptors, and never test for a kind. */
#pragma once

#include "solvers/vec.h"

typedef struct TrRecord TrRecord;
typedef struct TrBuilder TrBuilder;
typedef struct TrDocument TrDocument;
typedef struct TrSiting TrSiting;

enum { TR_MAX_SLOTS = 3, TR_MOST_OPERANDS = 1000 };

/* What an operand is, and what a record can stand for when it is selected. */
typedef enum {
  TR_SLOT_NONE,
  TR_SLOT_POINT,
  TR_SLOT_SEGMENT, /* two points */
  TR_SLOT_POLYGON, /* three points or more */
  TR_SLOT_ROUND,   /* a record whose first two operands are a centre and a point on the rim */
  TR_SLOT_NUMBER,  /* a record that formulas can name */
  TR_SLOT_VARIABLE,
  TR_SLOT_BONE,
  TR_SLOT_BONES,  /* one or more; a record outlives all but the last of them */
  TR_SLOT_BODY,   /* a bone, a bar or a plate */
  TR_SLOT_BODIES, /* any number; a record outlives them all */
  TR_SLOT_SKIN,
  TR_SLOT_PATH,
  TR_SLOT_CAPTURE,
  TR_SLOT_MASTER, /* these three are a part, a placing of one, and a point where it attaches */
  TR_SLOT_INSTANCE,
  TR_SLOT_PORT,
  TR_SLOT_POINTS, /* any number */
  TR_SLOT_PROP,   /* any that can be in an actor */
  TR_SLOT_PROPS,  /* one or more; a record outlives all but the last of them */
  TR_SLOT_ACTOR,
  TR_SLOT_MORPH,
  TR_SLOT_RECORD, /* any whose fields can be keyed */
} TrSlot;

typedef enum {
  TR_FIELD_NUMBER,
  TR_FIELD_CHOICE,
  TR_FIELD_TEXT,
  TR_FIELD_SHAPE, /* a vector for each operand */
  TR_FIELD_VECTOR,
  TR_FIELD_LINK, /* the name of another record */
  TR_FIELD_FILE, /* the path of an asset */
} TrFieldType;

typedef enum {
  TR_UNIT_NONE,
  TR_UNIT_LENGTH,
  TR_UNIT_ANGLE,
  TR_UNIT_LENGTH_PER_SECOND,
  TR_UNIT_ANGLE_PER_SECOND,
  TR_UNIT_FORCE, /* these are in SI units, whatever the scene's lengths are in */
  TR_UNIT_TORQUE,
  TR_UNIT_MASS,
  TR_UNIT_ACCELERATION,
  TR_UNIT_STIFFNESS,
  TR_UNIT_DAMPING,
  TR_UNIT_SECONDS,
  TR_UNIT_PER_SECOND,
} TrUnit;

typedef enum {
  TR_FIELD_BARE = 1 << 0,     /* written without its keyword */
  TR_FIELD_REQUIRED = 1 << 1, /* cannot be left out */
  TR_FIELD_PLAIN = 1 << 2,    /* takes no formula */
  TR_FIELD_POSITIVE = 1 << 3,
  TR_FIELD_OPTIONAL = 1 << 4, /* left out, it has no value rather than its default */
  TR_FIELD_LEAST = 1 << 5,    /* the ends of a range */
  TR_FIELD_GREATEST = 1 << 6,
  TR_FIELD_OR_RANGE = 1 << 7, /* a range takes its place */
  TR_FIELD_MODE = 1 << 8,     /* a choice in the order of TrMode */
  TR_FIELD_NOT_NEGATIVE = 1 << 9,
  TR_FIELD_FRACTION = 1 << 10, /* meant to be from 0 to 1; a vector of these is a colour */
  TR_FIELD_REST = 1 << 11,     /* where a body's points are when a skin on it is not deformed */
  TR_FIELD_STILL = 1 << 12,    /* cannot be keyed */
  TR_FIELD_OPEN = 1 << 13,     /* stands for whichever field of its operand a record gives it */
  TR_FIELD_TALLY = 1 << 14,    /* the whole turns of the pose, which its points do not tell */
  TR_FIELD_POSE = 1 << 15,     /* changes as it moves, so each instance of a part has its own */
  TR_FIELD_INDEXED = 1 << 16,  /* its formula is worked out for each copy, which `i` counts */
  TR_FIELD_EQUATION = 1 << 17, /* a text that names other records, as a formula does */
  TR_FIELD_SPOT = 1 << 18,     /* a link to a point where the record is drawn */
  TR_FIELD_PULL = 1 << 19,     /* the seconds over which forces bring its record to hold */
  TR_FIELD_LIST = 1 << 20,     /* a shape of any length, in the scene itself */
} TrFieldFlags;

typedef enum { TR_MODE_ON, TR_MODE_OFF, TR_MODE_MEASURE } TrMode;

typedef struct {
  const char *keyword, *label;
} TrChoice;

typedef struct {
  const char *keyword;
  const char *label, *help; /* for gettext */
  TrFieldType type;
  TrUnit unit;
  TrFieldFlags flags;
  TrSlot links; /* what a link names */
  double fallback;
  const TrChoice *choices; /* ends with an empty one; the first is the default */
  /* Takes the value from the record's points when it is left out. A shape needs no function. */
  double (*measure)(const TrVec3 *points);
  /* The same, for a value that depends on other fields or that reshaping is to leave alone. */
  double (*derive)(const TrRecord *record, const TrVec3 *points);
  /* What a colour is when it is left out; with NULL it is white. */
  TrVec3 (*usual_colour)(const TrRecord *record);
} TrField;

/* How a record is drawn, from the back to the front. */
typedef enum {
  TR_GLYPH_NONE,
  TR_GLYPH_FLOOR,
  TR_GLYPH_OBSTACLE,
  TR_GLYPH_GEARS, /* these four have a wheel round the first point, which turns with the second */
  TR_GLYPH_RACK,
  TR_GLYPH_ROLLER,
  TR_GLYPH_BELT,
  TR_GLYPH_CAM,
  TR_GLYPH_GUIDE, /* a block at the first point, on a rail through the other two */
  TR_GLYPH_GROUND,
  TR_GLYPH_PLATE,
  TR_GLYPH_SLOT,
  TR_GLYPH_LINE,
  TR_GLYPH_SYMBOL, /* its own strokes */
  TR_GLYPH_PATH,
  TR_GLYPH_ROUND, /* a circle, or with a third point an arc */
  TR_GLYPH_SPRING,
  TR_GLYPH_DAMPER,
  TR_GLYPH_RAM,
  TR_GLYPH_LINK,
  TR_GLYPH_BONE,
  TR_GLYPH_TARGET,  /* at the last point, with a line to the one before */
  TR_GLYPH_TARGETS, /* the places in its own lists */
  TR_GLYPH_MOTOR,   /* round the last point but one */
  TR_GLYPH_ANGLE,
  TR_GLYPH_LOAD,
  TR_GLYPH_WEIGHT,
  TR_GLYPH_READOUT, /* a value, a bar or a dial */
  TR_GLYPH_NOZZLE,
  TR_GLYPH_JOINT,
  TR_GLYPH_PEN,
  TR_GLYPH_BADGE, /* the kind's icon, beside each operand */
  TR_GLYPH_LAW,   /* its text at its spot, or else a badge */
  TR_GLYPH_TEXT,
  TR_N_GLYPHS
} TrGlyph;

/* How the editor makes one. */
typedef enum {
  TR_TOOL_NONE,
  TR_TOOL_OFFER,  /* only offered, when the selection fits */
  TR_TOOL_DRAW,   /* click its points, new or old */
  TR_TOOL_CHAIN,  /* the same, and the next starts where the last ended */
  TR_TOOL_STAMP,  /* click something that is there */
  TR_TOOL_PLACE,  /* click where it goes; its first two fields are x and y */
  TR_TOOL_ATTACH, /* click its spot, which is a point, new or old */
} TrTool;

typedef struct {
  const char *keyword;
  const char *operands;     /* as the reference shows them */
  const char *label, *help; /* for gettext */
  const char *prompt;       /* what its tool wants, for gettext */
  TrSlot slots[TR_MAX_SLOTS];
  gboolean shares_operands; /* a point may appear in more than one slot */
  TrSlot provides;          /* a point's first three fields are x, y and z */
  TrSlot also_provides;
  gboolean is_timing;    /* it only says what happens when */
  gboolean is_dynamic;   /* it matters only once things move by force */
  gboolean single;       /* a scene has one at most */
  const char *name_stem; /* the editor names new ones after this; NULL leaves them unnamed */
  const TrField *fields; /* the first is the main one */
  guint n_fields;
  /* How the inspector shows a field of one record, or NULL to hide it; may be NULL itself. */
  const TrField *(*field_as_used)(const TrDocument *document, const TrRecord *record, guint field);
  /* Any rule of its own about a record and its first operand, if it has one; may be NULL. */
  gboolean (*check)(const TrRecord *record, const TrRecord *operand, GError **error);
  void (*build)(const TrRecord *record, TrBuilder *builder);
  /* The same two for all records of the kind together, after every single one; may be NULL. */
  gboolean (*check_all)(const TrDocument *document, guint *culprit, GError **error);
  void (*build_all)(TrBuilder *builder);
  /* Measures what it needs of its operands from the drawing, once read; may be NULL. */
  void (*complete)(TrDocument *document, guint id);
  /* Puts the operands of one that the editor is offering in order, and gives it first values.
   * Returns whether it makes sense there. May be NULL. */
  gboolean (*propose)(const TrDocument *document, TrRecord *record);
  /* What its tally field is to hold when its relation has counted so many turns; may be NULL. */
  double (*tally)(const TrRecord *record, double turns);
  /* Makes one that the editor has just added agree with the pose; may be NULL. */
  void (*adopt)(TrDocument *document, guint id);
  /* Moves, turns and mirrors its fields, for an instance of a part. With NULL they are sited by
   * their types and units. */
  void (*site)(TrRecord *record, const TrSiting *siting);
  /* Is told of its new name, just before it gets it; may be NULL. */
  void (*rename)(TrDocument *document, guint id, const char *name);
  TrGlyph glyph;
  const char *icon; /* strokes in a 16 x 16 box: see draw/icon.h */
  TrTool tool;
  char key;
} TrKind;

#define TR_FIELDS(array) .fields = (array), .n_fields = G_N_ELEMENTS(array)

/* The index of a field, whatever its letter case, or TR_NONE. */
guint tr_kind_find_field(const TrKind *kind, const char *keyword);
/* The same, with an error that suggests a mend. */
guint tr_kind_require_field(const TrKind *kind, const char *keyword, GError **error);
/* The index of the first field that has any of the flags, or TR_NONE. */
guint tr_kind_flagged_field(const TrKind *kind, TrFieldFlags flags);

guint tr_kind_n_slots(const TrKind *kind);
/* How many operands fill the slot, at least. */
guint tr_slot_width(TrSlot slot);
guint tr_kind_least_operands(const TrKind *kind);
guint tr_kind_most_operands(const TrKind *kind);
/* What must fill it: TR_SLOT_POINT, or the slot of one whole record. */
TrSlot tr_kind_operand_type(const TrKind *kind, guint operand);

static inline gboolean tr_field_can_be_keyed(const TrField *field)
{
  return !(field->flags & TR_FIELD_STILL) &&
         (field->type == TR_FIELD_NUMBER || field->type == TR_FIELD_VECTOR ||
          field->flags & TR_FIELD_MODE);
}

static inline gboolean tr_kind_fills(const TrKind *kind, TrSlot slot)
{
  if (slot == TR_SLOT_RECORD)
    return kind->slots[0] != TR_SLOT_RECORD && kind->provides != TR_SLOT_MASTER;
  if (slot == TR_SLOT_PROP)
    return !kind->is_timing && !kind->single && kind->provides != TR_SLOT_MASTER;
  if (slot == TR_SLOT_BODY)
    return tr_kind_flagged_field(kind, TR_FIELD_REST) != TR_NONE;
  return kind->provides == slot || kind->also_provides == slot;
}

/* Whether its operands are a list of records, from which any can go. */
static inline gboolean tr_kind_has_list(const TrKind *kind)
{
  return kind->slots[0] == TR_SLOT_BONES || kind->slots[0] == TR_SLOT_BODIES ||
         kind->slots[0] == TR_SLOT_PROPS;
}

static inline gboolean tr_kind_is_solved(const TrKind *kind)
{
  return kind->build || kind->build_all;
}

/* A driver's first two fields are its value and its speed. */
static inline gboolean tr_kind_is_driver(const TrKind *kind)
{
  const TrUnit unit = kind->n_fields > 1 ? kind->fields[1].unit : TR_UNIT_NONE;
  return (unit == TR_UNIT_ANGLE_PER_SECOND || unit == TR_UNIT_LENGTH_PER_SECOND) &&
         kind->fields[0].flags & TR_FIELD_POSE;
}

/* What a value in this unit is multiplied by for the solvers. */
static inline double tr_unit_factor(TrUnit unit)
{
  return unit == TR_UNIT_ANGLE || unit == TR_UNIT_ANGLE_PER_SECOND ? TR_DEGREE : 1;
}
