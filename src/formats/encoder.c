#include "src/formats/encoder.h"

#include "src/formats/paths.h"

const TrEncoder *tr_encoder_for(const char *path)
{
  static const TrEncoder *const encoders[] = {&tr_encoder_gif, &tr_encoder_mp4, &tr_encoder_webm,
                                              &tr_encoder_png};
  for (guint i = 0; i < G_N_ELEMENTS(encoders); i++)
    if (tr_path_ends_in(path, encoders[i]->ending))
      return encoders[i];
  return NULL;
}

gboolean tr_encoder_is_usable(const TrEncoder *encoder)
{
  g_autofree char *program = g_find_program_in_path("ffmpeg");
  return program || !encoder->needs_ffmpeg;
}
