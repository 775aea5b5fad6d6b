#include "src/cli/command.h"
#include "src/cli/json.h"
#include "src/headless/verdict.h"

static json_t *smallest_conflict(const TrDiagnosis *diagnosis, const TrDocument *document)
{
  g_auto(GStrv) references = tr_smallest_conflict(diagnosis, document);
  json_t *names = json_array();
  for (guint i = 0; references[i]; i++)
    json_array_append_new(names, json_string(references[i]));
  return names;
}

static TrExit run(GOptionContext *context, GStrv *arguments)
{
  g_auto(TrSubject) subject = {0};
  TrExit status = tr_subject_parse(&subject, context, arguments);
  if (status == TR_EXIT_DONE)
    status = tr_subject_load(&subject);
  if (status != TR_EXIT_DONE)
    return status;

  tr_assembly_solve(subject.assembly);
  g_autoptr(TrDiagnosis) diagnosis = tr_diagnose(subject.assembly->state);
  json_t *report =
      json_pack("{s:i, s:i, s:b, s:o}", "dof", (int)diagnosis->freedom.dof, "redundant",
                (int)diagnosis->freedom.redundant, "singular", diagnosis->freedom.singular,
                "conflicts", smallest_conflict(diagnosis, subject.document));
  if (!tr_print_json(report))
    return TR_EXIT_FILE;
  g_autoptr(GError) error = NULL;
  tr_subject_lacks_conflicts(&subject, diagnosis, &error);
  return tr_exit_for(error);
}

const TrCommand tr_command_check = {"check", N_("FILE"),
                                    N_("Count a scene’s freedoms, and name what conflicts"), run};
