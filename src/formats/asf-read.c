/* Reads the bones of an ASF file. */
#include "src/formats/acclaim.h"
#include "src/formats/text.h"
#include "src/model/error.h"

#include <glib/gi18n-lib.h>

typedef enum { OTHER, UNITS, ROOT, BONES, HIERARCHY } Section;

typedef struct {
  TrIntake *intake;
  TrStatements *statements;
  TrAcclaimSkeleton *skeleton;
  Section section;
  gboolean has_root;
  gboolean is_in_block; /* between "begin" and "end" */
} Reader;

static TrAcclaimBone *add_bone(const Reader *reader)
{
  GArray *bones = reader->skeleton->bones;
  const TrAcclaimBone bone = {.line = reader->intake->source->line,
                              .order = {0, 1, 2},
                              .parent = TR_NONE,
                              .joint = TR_NONE};
  tr_intake_allows(reader->intake, bones->len + 1, 0);
  return tr_acclaim_bone(reader->skeleton, g_array_append_val(bones, bone)->len - 1);
}

/* Of the last bone. The hierarchy and the motion know bones only by name, so none may repeat. */
static void set_name(const Reader *reader, const char *name)
{
  const guint index = reader->skeleton->bones->len - 1;
  TrAcclaimBone *bone = tr_acclaim_bone(reader->skeleton, index);
  g_free(bone->name);
  bone->name = g_strdup(name);
  if (g_hash_table_insert(reader->skeleton->indices, g_ascii_strdown(name, -1),
                          g_memdup2(&index, sizeof index)))
    return;
  g_autofree char *excerpt = tr_excerpt(name);
  tr_source_fail(reader->intake->source, _("The name “%s” is already used."), excerpt);
}

static TrVec3 read_numbers(const Reader *reader, guint n)
{
  double numbers[3] = {0};
  if (tr_acclaim_numbers(reader->intake, reader->statements, numbers, n) < n)
    tr_intake_refuse(reader->intake, "");
  return tr_vec(numbers[0], numbers[1], numbers[2]);
}

static void read_order(const Reader *reader, TrAcclaimBone *bone)
{
  g_autofree char *word = g_ascii_strdown(tr_statements_rest(reader->statements), -1);
  if (strlen(word) == 3 && strchr(word, 'x') && strchr(word, 'y') && strchr(word, 'z'))
    for (guint i = 0; i < 3; i++)
      bone->order[i] = (guint)(word[i] - 'x');
  else if (*word)
    tr_source_fail(reader->intake->source,
                   _("The order of the axes must have each of X, Y and Z once."));
}

static void read_dofs(const Reader *reader, TrAcclaimBone *bone)
{
  static const char *const names[TR_ACCLAIM_MOST_DOFS] = {"tx", "ty", "tz", "rx", "ry", "rz", "l"};
  g_strdelimit(reader->statements->cursor, "(),", ' ');
  bone->n_dofs = 0;
  for (const char *word = NULL; (word = tr_statements_word(reader->statements));) {
    guint dof = 0;
    while (dof < TR_ACCLAIM_MOST_DOFS && g_ascii_strcasecmp(word, names[dof]) != 0)
      dof++;
    if (dof == TR_ACCLAIM_MOST_DOFS ||
        tr_indices_contain((TrIndices){bone->dofs, bone->n_dofs}, dof)) {
      tr_source_fail(reader->intake->source,
                     _("A bone can have each of tx, ty, tz, rx, ry, rz and l once."));
      return;
    }
    bone->dofs[bone->n_dofs++] = dof;
  }
}

static void read_unit(const Reader *reader, const char *keyword)
{
  if (g_str_equal(keyword, "angle"))
    reader->skeleton->has_radians =
        g_ascii_strncasecmp(tr_statements_rest(reader->statements), "rad", 3) == 0;
  /* The file's lengths are inches times this. */
  const double scale = g_str_equal(keyword, "length") ? read_numbers(reader, 1).x : 0;
  if (scale > 1 / TR_GREATEST_CAPTURED)
    reader->intake->capture->unit = tr_length_unit("in") / scale;
}

static void read_root(const Reader *reader, const char *keyword)
{
  TrAcclaimBone *root = tr_acclaim_bone(reader->skeleton, 0);
  if (g_str_equal(keyword, "order"))
    read_dofs(reader, root);
  else if (g_str_equal(keyword, "axis"))
    read_order(reader, root);
  else if (g_str_equal(keyword, "position"))
    root->direction = read_numbers(reader, 3);
  else if (g_str_equal(keyword, "orientation"))
    root->angles = read_numbers(reader, 3);
}

/* Limits and masses do not bear on recorded motion. */
static void read_bone(const Reader *reader, const char *keyword)
{
  TrAcclaimBone *bone = tr_acclaim_bone(reader->skeleton, reader->skeleton->bones->len - 1);
  const char *name = g_str_equal(keyword, "name") ? tr_statements_word(reader->statements) : NULL;
  if (name)
    set_name(reader, name);
  else if (g_str_equal(keyword, "direction"))
    bone->direction = read_numbers(reader, 3);
  else if (g_str_equal(keyword, "length"))
    bone->length = read_numbers(reader, 1).x;
  else if (g_str_equal(keyword, "dof"))
    read_dofs(reader, bone);
  else if (g_str_equal(keyword, "axis")) {
    bone->angles = read_numbers(reader, 3);
    read_order(reader, bone);
  }
}

static void read_children(const Reader *reader, const char *name)
{
  TrSource *source = reader->intake->source;
  const guint parent = tr_acclaim_find(source, reader->skeleton, name);
  g_strdelimit(reader->statements->cursor, ",", ' ');
  while (!source->has_stopped && (name = tr_statements_word(reader->statements))) {
    const guint index = tr_acclaim_find(source, reader->skeleton, name);
    TrAcclaimBone *child = index == TR_NONE ? NULL : tr_acclaim_bone(reader->skeleton, index);
    if (child && (index == 0 || (child->parent != TR_NONE && child->parent != parent)))
      tr_source_fail(source, _("A bone must have one parent, and the root none."));
    else if (child)
      child->parent = parent;
  }
}

static void start_section(Reader *reader, const char *keyword)
{
  static const char *const names[] = {"", ":units", ":root", ":bonedata", ":hierarchy"};
  reader->section = OTHER;
  for (Section section = UNITS; section <= HIERARCHY; section++)
    if (g_str_equal(keyword, names[section]))
      reader->section = section;
  reader->has_root |= reader->section == ROOT;
  reader->is_in_block = FALSE;
}

static void read_statement(Reader *reader, const char *keyword)
{
  const gboolean is_alone = !*tr_statements_rest(reader->statements);
  if (*keyword == ':')
    start_section(reader, keyword);
  else if (reader->section == UNITS)
    read_unit(reader, keyword);
  else if (reader->section == ROOT)
    read_root(reader, keyword);
  else if (is_alone && g_str_equal(keyword, "end"))
    reader->is_in_block = FALSE;
  else if (is_alone && g_str_equal(keyword, "begin")) {
    reader->is_in_block = reader->section == BONES;
    if (reader->is_in_block)
      add_bone(reader)->name = g_strdup("");
  } else if (reader->section == HIERARCHY)
    read_children(reader, keyword);
  else if (reader->is_in_block)
    read_bone(reader, keyword);
}

TrAcclaimSkeleton tr_acclaim_skeleton_read(TrIntake *intake, GBytes *file)
{
  TrSource *source = intake->source;
  g_autoptr(GBytes) text = tr_text_narrow(file);
  g_auto(TrStatements) statements = tr_statements_of(text);
  TrAcclaimSkeleton skeleton = {g_array_new(FALSE, FALSE, sizeof(TrAcclaimBone)),
                                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                                FALSE};
  Reader reader = {intake, &statements, &skeleton, OTHER, FALSE, FALSE};
  TrAcclaimBone *root = add_bone(&reader);
  for (; root->n_dofs < TR_N_DOFS; root->n_dofs++)
    root->dofs[root->n_dofs] = root->n_dofs;
  set_name(&reader, "root");
  for (const char *keyword = NULL;
       tr_source_report(source, 0) && (keyword = tr_statements_next(&statements));) {
    source->line = statements.line;
    read_statement(&reader, keyword);
  }
  if (!reader.has_root)
    tr_source_fail(source, _("An ASF file must have a “:root” section."));
  tr_acclaim_add_joints(intake, &skeleton);
  intake->capture->rate = TR_ACCLAIM_RATE;
  source->line = 0;
  return skeleton;
}

void tr_asf_read(TrSource *source)
{
  g_auto(TrIntake) intake = tr_intake_new(source);
  TrAcclaimSkeleton skeleton = tr_acclaim_skeleton_read(&intake, source->bytes);
  tr_acclaim_skeleton_clear(&skeleton);
  tr_intake_add_rest(&intake);
  tr_intake_finish(&intake);
}
