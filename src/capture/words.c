#include "src/capture/words.h"

static gboolean is_letter(char c)
{
  return g_ascii_isalpha(c) || (guchar)c >= 0x80;
}

/* "LHipJoint2" is L, Hip, Joint and 2. */
static gsize word_length(const char *text)
{
  gsize n = 1;
  while (g_ascii_isdigit(text[0]) ? g_ascii_isdigit(text[n]) : is_letter(text[n])) {
    if (g_ascii_isupper(text[n]) && (g_ascii_islower(text[n - 1]) || g_ascii_islower(text[n + 1])))
      break;
    n++;
  }
  return n;
}

/* How many of a word's first letters name a side. */
static gsize side_length(const char *word, gsize length)
{
  static const char *const sides[] = {"left", "right", "l", "r"};
  for (guint i = 0; i < G_N_ELEMENTS(sides); i++) {
    const gsize n = strlen(sides[i]);
    if ((n > 1 ? length >= n : length == 1) && g_ascii_strncasecmp(word, sides[i], n) == 0)
      return n;
  }
  return 0;
}

static TrBodySide side_of(char initial)
{
  return g_ascii_tolower(initial) == 'l' ? TR_LEFT : TR_RIGHT;
}

static TrWords read_name(const char *name)
{
  const char *colon = strrchr(name, ':');
  TrBodySide side = TR_MIDDLE;
  GString *stem = g_string_new(NULL);
  for (const char *at = colon && colon[1] ? colon + 1 : name; *at;) {
    const gboolean is_word = is_letter(*at) || g_ascii_isdigit(*at);
    const gsize length = is_word ? word_length(at) : 1;
    const gsize skipped = is_word && side == TR_MIDDLE ? side_length(at, length) : 0;
    side = skipped > 0 ? side_of(*at) : side;
    if (is_word)
      g_string_append_len(stem, at + skipped, (gssize)(length - skipped));
    at += length;
  }
  return (TrWords){side, g_string_free(g_string_ascii_down(stem), FALSE)};
}

static void clear_words(TrWords *words)
{
  g_free(words->stem);
}

static void find_initials(const GArray *all)
{
  g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < all->len; i++)
    if (tr_words(all, i)->side == TR_MIDDLE)
      g_hash_table_add(stems, g_strdup(tr_words(all, i)->stem));
  for (guint i = 0; i < all->len; i++) {
    TrWords *words = &g_array_index(all, TrWords, i);
    const char initial = words->stem[0];
    if (words->side != TR_MIDDLE || (initial != 'l' && initial != 'r'))
      continue;
    g_autofree char *twin = g_strconcat(initial == 'l' ? "r" : "l", words->stem + 1, NULL);
    if (!g_hash_table_contains(stems, twin))
      continue;
    g_free(words->stem);
    *words = (TrWords){side_of(initial), g_strdup(twin + 1)};
  }
}

GArray *tr_words_of(const char *const *names, guint n)
{
  GArray *all = g_array_sized_new(FALSE, FALSE, sizeof(TrWords), n);
  g_array_set_clear_func(all, (GDestroyNotify)clear_words);
  for (guint i = 0; i < n; i++) {
    const TrWords words = read_name(names[i]);
    g_array_append_val(all, words);
  }
  find_initials(all);
  return all;
}

gboolean tr_words_say(const TrWords *words, const char *list)
{
  for (const char *word = list; *word; word += *word == ' ') {
    const gsize length = strcspn(word, " ");
    for (const char *at = words->stem; (at = strchr(at, *word)); at++)
      if (strncmp(at, word, length) == 0)
        return TRUE;
    word += length;
  }
  return FALSE;
}

guint *tr_words_twins(const GArray *words)
{
  guint *twins = g_new(guint, words->len + 1);
  g_autoptr(GHashTable) left = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < words->len; i++) {
    twins[i] = i;
    if (tr_words(words, i)->side == TR_LEFT)
      g_hash_table_insert(left, tr_words(words, i)->stem, GUINT_TO_POINTER(i));
  }
  for (guint i = 0; i < words->len; i++) {
    gpointer twin = NULL;
    if (tr_words(words, i)->side != TR_RIGHT ||
        !g_hash_table_steal_extended(left, tr_words(words, i)->stem, NULL, &twin))
      continue;
    twins[i] = GPOINTER_TO_UINT(twin);
    twins[twins[i]] = i;
  }
  return twins;
}
