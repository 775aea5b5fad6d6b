/* Writes a film as MP4 or WebM, through ffmpeg. */
#include "src/formats/draft.h"
#include "src/formats/encoder.h"
#include "src/formats/filter.h"
#include "src/model/error.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
  const TrFootage *footage;
  gsize width, height; /* even, as players need them to be */
  TrDraft *draft;
  TrFilter *ffmpeg;
} Video;

static void free_video(gpointer output)
{
  Video *video = output;
  g_clear_pointer(&video->ffmpeg, tr_filter_free);
  g_clear_pointer(&video->draft, tr_draft_free);
  g_free(video);
}

static void add_words(GStrvBuilder *arguments, const char *text)
{
  g_auto(GStrv) words = g_strsplit(text, " ", -1);
  g_strv_builder_addv(arguments, (const char **)words);
}

static GStrv arguments_for(const Video *video, const char *codec)
{
  char rate[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *input =
      g_strdup_printf("-f rawvideo -pixel_format %s -video_size %zux%zu -framerate %s -i pipe:0",
                      G_BYTE_ORDER == G_LITTLE_ENDIAN ? "bgr0" : "0rgb", video->width,
                      video->height, g_ascii_dtostr(rate, sizeof rate, video->footage->fps));
  /* Otherwise ffmpeg would take a name with a colon for an address. */
  g_autofree char *output = g_strconcat("file:", video->draft->temporary, NULL);
  g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
  add_words(arguments, "ffmpeg -nostdin -loglevel error -y");
  add_words(arguments, input);
  /* Players guess at the colours of a film that does not name them. */
  add_words(arguments, "-vf scale=out_color_matrix=bt709:flags=accurate_rnd -pix_fmt yuv420p "
                       "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "
                       "-color_range tv");
  add_words(arguments, codec);
  g_strv_builder_add(arguments, output);
  return g_strv_builder_end(arguments);
}

static gpointer open_video(const TrFootage *footage, const char *codec, GError **error)
{
  g_autofree char *shown = g_filename_display_name(footage->path);
  if (!tr_encoder_is_usable(&tr_encoder_mp4)) {
    tr_fail(error,
            _("%s: MP4 and WebM need the program ffmpeg, which is not installed. Install it, or "
              "write a GIF or PNG frames."),
            shown);
    return NULL;
  }
  TrDraft *draft = tr_draft_new(footage->path, error);
  if (!draft)
    return NULL;
  Video *video = g_new(Video, 1);
  *video = (Video){footage, (gsize)(footage->width + footage->width % 2),
                   (gsize)(footage->height + footage->height % 2), draft, NULL};
  g_auto(GStrv) arguments = arguments_for(video, codec);
  g_autoptr(GError) cause = NULL;
  video->ffmpeg = tr_filter_start((const char *const *)arguments, footage->progress, &cause);
  if (video->ffmpeg)
    return video;
  tr_fail(error, _("%s: Cannot start ffmpeg: %s"), shown, cause->message);
  free_video(video);
  return NULL;
}

static gpointer open_mp4(const TrFootage *footage, GError **error)
{
  return open_video(footage, "-c:v libx264 -preset fast -crf 18 -movflags +faststart -f mp4",
                    error);
}

static gpointer open_webm(const TrFootage *footage, GError **error)
{
  return open_video(footage, "-c:v libvpx-vp9 -crf 28 -b:v 0 -cpu-used 5 -row-mt 1 -f webm", error);
}

/* An odd side repeats its last row or column, which leaves the rest sharp. */
static GBytes *pack(gconstpointer output, const guint32 *pixels)
{
  const Video *video = output;
  const gsize width = (gsize)video->footage->width;
  guint32 *padded = g_new(guint32, video->width * video->height);
  for (gsize y = 0; y < video->height; y++) {
    const guint32 *row = pixels + width * MIN(y, (gsize)video->footage->height - 1);
    memcpy(padded + y * video->width, row, width * sizeof *row);
    padded[(y + 1) * video->width - 1] = row[width - 1];
  }
  return g_bytes_new_take(padded, video->width * video->height * sizeof *padded);
}

static gboolean fail(const Video *video, GError **error)
{
  TrProgress *progress = video->footage->progress;
  if (tr_progress_is_cancelled(progress))
    return FALSE;
  g_autofree char *shown = g_filename_display_name(video->footage->path);
  g_autofree char *complaint = tr_filter_complaint(video->ffmpeg);
  return *complaint ? tr_fail(error, _("%s: ffmpeg could not write it: %s"), shown, complaint)
                    : tr_fail(error, _("%s: ffmpeg stopped, and did not say why."), shown);
}

static gboolean write_frame(gpointer output, guint frame, GBytes *packed, GError **error)
{
  const Video *video = output;
  return tr_filter_feed(video->ffmpeg, packed) || fail(video, error);
}

static gboolean finish(gpointer output, GError **error)
{
  const Video *video = output;
  return tr_filter_finish(video->ffmpeg) ? tr_draft_keep(video->draft, error) : fail(video, error);
}

const TrEncoder tr_encoder_mp4 = {.ending = ".mp4",
                                  .needs_ffmpeg = TRUE,
                                  .open = open_mp4,
                                  .pack = pack,
                                  .write = write_frame,
                                  .finish = finish,
                                  .free = free_video};

const TrEncoder tr_encoder_webm = {.ending = ".webm",
                                   .needs_ffmpeg = TRUE,
                                   .open = open_webm,
                                   .pack = pack,
                                   .write = write_frame,
                                   .finish = finish,
                                   .free = free_video};
