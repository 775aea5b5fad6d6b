/* Takes checked values out of a glTF file's JSON. */
#include "src/formats/gltf-reader.h"

#include <float.h>
#include <glib/gi18n-lib.h>

gboolean tr_gltf_fail(TrGltfReader *reader, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *cause = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return reader->list
             ? tr_source_fail(reader->source, "%s[%u]: %s", reader->list, reader->item, cause)
             : tr_source_fail(reader->source, "%s", cause);
}

gboolean tr_gltf_refuse(TrGltfReader *reader, const char *key)
{
  return tr_gltf_fail(reader, _("“%s” is missing, or has a value that glTF does not allow."), key);
}

guint tr_gltf_count(TrGltfReader *reader, const json_t *object, const char *key, guint most)
{
  const json_t *array = json_object_get(object, key);
  if (array && !json_is_array(array))
    tr_gltf_refuse(reader, key);
  else if (json_array_size(array) > most)
    tr_gltf_fail(reader, _("“%s” has more than the limit of %u items."), key, most);
  return tr_gltf_ok(reader) ? (guint)json_array_size(array) : 0;
}

static gboolean is_whole(const json_t *value)
{
  const double number = json_number_value(value);
  return json_is_number(value) && number >= 0 && number < TR_NONE && number == floor(number);
}

guint tr_gltf_whole(TrGltfReader *reader, const json_t *object, const char *key, guint otherwise)
{
  const json_t *value = json_object_get(object, key);
  if (is_whole(value))
    return (guint)json_number_value(value);
  if (!value && otherwise != TR_NONE)
    return otherwise;
  tr_gltf_refuse(reader, key);
  return 0;
}

guint tr_gltf_index(TrGltfReader *reader, const json_t *value, const char *list)
{
  if (!value)
    return TR_NONE;
  const guint index = is_whole(value) ? (guint)json_number_value(value) : TR_NONE;
  if (index == TR_NONE)
    tr_gltf_fail(reader, _("An index into “%s” is not a whole number from 0 up."), list);
  else if (!json_is_object(json_array_get(json_object_get(reader->root, list), index)))
    tr_gltf_fail(reader, _("It refers to %s[%u], which is not there."), list, index);
  return tr_gltf_ok(reader) ? index : TR_NONE;
}

const json_t *tr_gltf_follow(TrGltfReader *reader, const json_t *object, const char *key,
                             const char *list)
{
  return json_array_get(json_object_get(reader->root, list),
                        tr_gltf_index(reader, json_object_get(object, key), list));
}

void tr_gltf_numbers(TrGltfReader *reader, const json_t *object, const char *key, double *numbers,
                     guint n)
{
  const json_t *given = json_object_get(object, key);
  for (guint i = 0; given && i < MAX(n, 1); i++) {
    const json_t *value = n ? json_array_get(given, i) : given;
    if (json_array_size(given) == n && json_is_number(value) &&
        fabs(json_number_value(value)) <= FLT_MAX)
      numbers[i] = json_number_value(value);
    else
      tr_gltf_refuse(reader, key);
  }
}

guint tr_gltf_word(TrGltfReader *reader, const json_t *object, const char *key,
                   const char *const *words)
{
  const json_t *value = json_object_get(object, key);
  for (guint i = 0; words[i]; i++)
    if (!value || g_strcmp0(json_string_value(value), words[i]) == 0)
      return i;
  tr_gltf_refuse(reader, key);
  return 0;
}

const char *tr_gltf_name(const json_t *object)
{
  return json_string_value(json_object_get(object, "name"));
}

const json_t *tr_gltf_extension(const json_t *object, const char *name)
{
  return json_object_get(json_object_get(object, "extensions"), name);
}
