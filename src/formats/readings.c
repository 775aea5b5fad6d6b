#include "src/formats/readings.h"

#include "src/formats/csv.h"
#include "src/formats/text.h"

void tr_csv_gauge_heading(GString *out, const TrGauge *gauge)
{
  tr_csv_heading(out, gauge->name, tr_readings[gauge->reading].keyword, gauge->unit);
}

void tr_csv_reading(GString *out, double reading)
{
  if (isfinite(reading))
    tr_csv_number(out, reading == 0 ? 0 : reading);
  else
    tr_csv_text(out, "nan");
}

GString *tr_study_csv(const TrStudy *study)
{
  GString *out = g_string_new(NULL);
  tr_csv_heading(out, study->driver_name, NULL, study->driver_unit);
  for (guint i = 0; i < study->gauges->len; i++)
    tr_csv_gauge_heading(out, study->gauges->pdata[i]);
  tr_csv_end_row(out);
  for (guint sample = 0; sample < study->n_samples; sample++) {
    tr_csv_number(out, study->positions[sample]);
    for (guint i = 0; i < study->gauges->len; i++)
      tr_csv_reading(out, tr_study_row(study, i)[sample]);
    tr_csv_end_row(out);
  }
  return out;
}

gboolean tr_study_save_csv(const TrStudy *study, const char *path, GError **error)
{
  g_autoptr(GString) out = tr_study_csv(study);
  return tr_file_save(path, out->str, out->len, error);
}
