#include "src/cli/command.h"
#include "src/cli/json.h"
#include "src/model/names.h"

static json_t *smallest_conflict(const TrDiagnosis *diagnosis, const TrDocument *document)
{
  json_t *names = json_array();
  if (diagnosis->conflicts->len == 0)
    return names;
  const GArray *records = g_array_index(diagnosis->conflicts, TrConflict, 0).records;
  for (guint i = 0; i < records->len; i++) {
    g_autofree char *name =
        tr_record_reference(tr_document_get(document, g_array_index(records, TrId, i)));
    json_array_append_new(names, json_string(name));
  }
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
  return tr_subject_explain(&subject, diagnosis);
}

const TrCommand tr_command_check = {"check", N_("FILE"),
                                    N_("Count a scene’s freedoms, and name what conflicts"), run};
