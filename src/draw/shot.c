#include "src/draw/shot.h"

#include "src/kinds/kinds.h"
#include "src/kinds/timing.h"
#include "src/model/number.h"

gboolean tr_camera_take_shot(TrCamera *camera, const TrDocument *document)
{
  const TrRecord *record = tr_document_first_of(document, &tr_kind_camera);
  if (!record)
    return FALSE;
  camera->centre = tr_record_vector(record, TR_CAMERA_AT, tr_vec(0, 0, 0));
  camera->scale = camera->height / tr_record_number(record, TR_CAMERA_HEIGHT);
  tr_camera_look(camera, tr_record_number(record, TR_CAMERA_YAW) * TR_DEGREE,
                 tr_record_number(record, TR_CAMERA_PITCH) * TR_DEGREE);
  return TRUE;
}

void tr_camera_write_shot(const TrCamera *camera, TrRecord *record)
{
  const double height = camera->height / camera->scale;
  const double yaw = tr_record_number(record, TR_CAMERA_YAW) * TR_DEGREE;
  tr_record_set_vector(record, TR_CAMERA_AT, tr_vector_tidy(camera->centre, 1e9 * height));
  tr_record_set_number(record, TR_CAMERA_HEIGHT, tr_number_tidy(height, 1e9 * height));
  tr_record_set_number(record, TR_CAMERA_YAW,
                       tr_number_tidy((yaw + tr_wrap(camera->yaw - yaw)) / TR_DEGREE, 1e11));
  tr_record_set_number(record, TR_CAMERA_PITCH, tr_number_tidy(camera->pitch / TR_DEGREE, 1e11));
}
