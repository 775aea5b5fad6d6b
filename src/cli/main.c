#include "src/cli/command.h"
#include "src/model/language.h"

#include <locale.h>

static const TrCommand *const commands[] = {
    &tr_command_solve,   &tr_command_check,  &tr_command_sweep,    &tr_command_sample,
    &tr_command_convert, &tr_command_render, &tr_command_retarget, &tr_command_fit,
    &tr_command_report,  &tr_command_plot,   &tr_command_synth,    &tr_command_tune};

static char *overview(void)
{
  GString *text = g_string_new(_("Usage: trammel-cli COMMAND FILE [OPTION…]"));
  g_string_append_printf(text, "\n\n%s\n", _("Commands:"));
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
    g_string_append_printf(text, "  %-8s %s\n", commands[i]->name, _(commands[i]->summary));
  g_string_append_printf(text, "\n%s\n",
                         _("“trammel-cli COMMAND --help” lists a command’s options, and "
                           "“--version” gives the version."));
  g_string_append(text,
                  _("Exit status: 0 done, 1 bad file, 2 wrong usage, 3 something cannot hold."));
  return g_string_free(text, FALSE);
}

static TrExit run(const TrCommand *command, char **argv)
{
  g_autofree char *program = g_strconcat("trammel-cli ", command->name, NULL);
  g_set_prgname(program);
  g_auto(GStrv) arguments = g_strdupv(argv);
  g_autoptr(GOptionContext) context = g_option_context_new(_(command->files));
  g_option_context_set_summary(context, _(command->summary));
  return command->run(context, &arguments);
}

static TrExit print_line(const char *line)
{
  g_autoptr(GString) text = g_string_new(line);
  return tr_print(g_string_append_c(text, '\n')) ? TR_EXIT_DONE : TR_EXIT_FILE;
}

int main(int argc, char **argv)
{
  (void)setlocale(LC_ALL, "");
  /* Scripts read its numbers, those in messages too. */
  (void)setlocale(LC_NUMERIC, "C");
  /* Names and messages are UTF-8, also where no locale says so. */
  if (!g_get_charset(NULL))
    (void)setlocale(LC_CTYPE, "C.UTF-8");
  tr_use_translations();

  const char *word = argc > 1 ? argv[1] : "";
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
    if (g_str_equal(word, commands[i]->name))
      return (int)run(commands[i], argv + 1);
  if (g_str_equal(word, "--version"))
    return (int)print_line("trammel-cli " TR_VERSION);
  g_autofree char *help = overview();
  if (g_str_equal(word, "--help") || g_str_equal(word, "-h"))
    return (int)print_line(help);
  if (*word)
    tr_complain(_("There is no command “%s”."), word);
  tr_complain("%s", help);
  return TR_EXIT_USAGE;
}
