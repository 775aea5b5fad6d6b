#include "src/cli/command.h"
#include "src/model/names.h"

#include <jansson.h>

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

static int append(const char *bytes, size_t length, gpointer text)
{
  g_string_append_len(text, bytes, (gssize)length);
  return 0;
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
  g_autoptr(GString) text = g_string_new(NULL);
  json_dump_callback(report, append, text, 0);
  json_decref(report);
  if (!tr_print(g_string_append_c(text, '\n')))
    return TR_EXIT_FILE;
  return tr_subject_explain(&subject, diagnosis);
}

const TrCommand tr_command_check = {"check", N_("FILE"),
                                    N_("Count a scene’s freedoms, and name what conflicts"), run};
