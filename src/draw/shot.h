/* Between the canvas's camera and the scene's. */
#pragma once

#include "src/draw/camera.h"
#include "src/model/document.h"

/* Makes it show what the scene's camera does, in its own height. Returns FALSE if there is none. */
gboolean tr_camera_take_shot(TrCamera *camera, const TrDocument *document);
/* Sets the record to what it shows. The yaw stays in the turn that it was in. */
void tr_camera_write_shot(const TrCamera *camera, TrRecord *record);
