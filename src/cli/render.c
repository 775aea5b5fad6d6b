#include "src/cli/command.h"
#include "src/formats/encoder.h"
#include "src/headless/filming.h"
#include "src/headless/loading.h"
#include "src/kinds/timing.h"

#include <string.h>

typedef struct {
  TrSubject subject;
  /* The options, as they were typed. */
  char *output, *size, *view, *look, *frames, *blur, *clip, *solver;
  gboolean relaxes;

  TrStill style;
  TrCamera camera;
  TrMovieOrder order;
  gboolean is_film;
  gboolean has_range; /* otherwise it is all of a film, or frame 0 */
} Render;

static void render_clear(Render *render)
{
  char *const texts[] = {render->output, render->size, render->view, render->look,
                         render->frames, render->blur, render->clip, render->solver};
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
    g_free(texts[i]);
  tr_subject_clear(&render->subject);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Render, render_clear)

static gboolean read_whole(char *text, guint least, guint greatest, guint *number)
{
  guint64 value = 0;
  if (!g_ascii_string_to_unsigned(g_strstrip(text), 10, least, greatest, &value, NULL))
    return FALSE;
  *number = (guint)value;
  return TRUE;
}

static gboolean read_size(const char *text, guint largest, TrStill *still)
{
  g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
  guint width = 0;
  guint height = 0;
  if (g_strv_length(sides) != 2 || !read_whole(sides[0], 1, largest, &width) ||
      !read_whole(sides[1], 1, largest, &height))
    return FALSE;
  still->width = (int)width;
  still->height = (int)height;
  return TRUE;
}

static gboolean read_range(const char *text, TrFrameRange *range)
{
  g_auto(GStrv) ends = g_strsplit(text, "-", 2);
  return ends[0] && read_whole(ends[0], 0, TR_LAST_FRAME, &range->first) &&
         read_whole(ends[1] ? ends[1] : ends[0], range->first, TR_LAST_FRAME, &range->last);
}

static TrExit read_order(Render *render)
{
  const char *output = render->order.path = render->output;
  const char *frames = render->frames;
  if (!output || !(tr_still_knows_format(output) || tr_encoder_for(output)))
    return tr_usage_error(_("Name the picture or the film with -o. It must end in .png, .svg, "
                            ".pdf, .gif, .mp4 or .webm."));
  const gboolean is_all = frames && g_ascii_strcasecmp(frames, "all") == 0;
  render->has_range = frames && !is_all;
  if (render->has_range && !read_range(frames, &render->order.frames))
    return tr_usage_error(_("“%s” is not a range of frames. Write 12 or 0-99 or all, up to %d."),
                          frames, TR_LAST_FRAME);
  render->is_film = !tr_still_knows_format(output) || render->relaxes || is_all ||
                    (frames && strchr(frames, '-'));
  if (render->is_film && !tr_encoder_for(output))
    return tr_usage_error(
        _("SVG and PDF hold one frame. For a film use .png, .gif, .mp4 or .webm."));
  if (render->blur && !read_whole(render->blur, 1, TR_MOST_BLUR, &render->order.blur))
    return tr_usage_error(_("--blur takes a whole number from 1 to %d."), TR_MOST_BLUR);
  if (render->blur && !render->is_film)
    return tr_usage_error(_("--blur is for films. For one blurred frame write --frames 12-12."));
  if (render->solver && !render->relaxes)
    return tr_usage_error(_("--solver goes with --relax."));
  if (render->relaxes && (render->blur || render->clip))
    return tr_usage_error(_("--relax goes with neither --blur nor --clip."));
  return TR_EXIT_DONE;
}

static TrExit read_style(Render *render)
{
  const guint largest = render->is_film ? TR_LARGEST_MOVIE : TR_LARGEST_STILL;
  if (render->size && !read_size(render->size, largest, &render->style))
    return tr_usage_error(_("“%s” is not a size. Write it as 1280x800, with no side above %u."),
                          render->size, largest);
  if (render->look && !tr_look_find(render->look, &render->style.look))
    return tr_usage_error(_("“%s” is not a look. Use solid, wireframe or x-ray."), render->look);
  TrView from = TR_VIEW_FRONT;
  if (render->view && !tr_view_find(render->view, &from))
    return tr_usage_error(_("“%s” is not a view. Use front, side, top or oblique."), render->view);
  tr_camera_set_view(&render->camera, from);
  render->style.like = render->view ? &render->camera : NULL;
  return TR_EXIT_DONE;
}

static TrExit save(Render *render, TrMovie *movie)
{
  if (!render->has_range)
    render->order.frames = tr_movie_range(movie);
  g_autoptr(GError) error = NULL;
  tr_subject_save_movie(&render->subject, movie, &render->order, &error);
  return tr_exit_for(error);
}

static TrExit render_relaxation(Render *render)
{
  TrSubject *subject = &render->subject;
  TrAssembly *assembly = subject->assembly;
  const TrSolver *usual = assembly->state->system->n_goals > 0 ? &tr_solver_dls : &tr_solver_relax;
  TrExit status =
      tr_subject_choose_solver(subject, render->solver ? render->solver : usual->keyword);
  if (status != TR_EXIT_DONE)
    return status;
  TrRelaxation *relaxation = tr_relaxation_new(assembly->state, assembly->solver, NULL);
  if (relaxation->holds && relaxation->errors->len == 1)
    tr_complain(_("%s: The drawing holds already, so nothing in the film moves."), subject->path);
  tr_assembly_solve(assembly);
  tr_subject_dress(subject);
  g_autoptr(TrMovie) movie =
      tr_movie_new_relaxation(assembly, subject->wardrobe, &render->style, relaxation);
  status = save(render, movie);
  /* The film is of the drawing, and so its conflicts count even where the scene has keys. */
  return status == TR_EXIT_DONE ? tr_subject_report(subject) : status;
}

static TrExit render_scene(Render *render)
{
  TrSubject *subject = &render->subject;
  tr_assembly_solve(subject->assembly);
  tr_subject_dress(subject);
  guint clip = TR_NONE;
  g_autoptr(GError) error = NULL;
  if ((render->is_film || render->frames || render->clip) &&
      !tr_subject_find_clip(subject, render->clip, &clip, &error))
    return tr_exit_for(error);
  if (!render->is_film) {
    tr_subject_save_still(subject, render->style, render->order.frames.first, clip, render->output,
                          &error);
    return tr_exit_for(error);
  }
  g_autoptr(TrMovie) movie =
      tr_movie_new(subject->assembly, subject->wardrobe, &render->style, clip);
  return save(render, movie);
}

static TrExit run(GOptionContext *context, GStrv *arguments)
{
  g_auto(Render) render = {
      .style = {.width = TR_STILL_WIDTH, .height = TR_STILL_HEIGHT, .palette = &tr_palette_light}};
  const GOptionEntry options[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &render.output,
       N_("A picture (.png, .svg, .pdf) or a film (.gif, .mp4, .webm)"), N_("OUT")},
      {"size", 0, 0, G_OPTION_ARG_STRING, &render.size, N_("In pixels; 1280x800 by default"),
       N_("WxH")},
      {"frames", 0, 0, G_OPTION_ARG_STRING, &render.frames,
       N_("One frame, a range or all; with .png, a range gives numbered files"), N_("A-B")},
      {"blur", 0, 0, G_OPTION_ARG_STRING, &render.blur,
       N_("Blur motion, by averaging N moments in each frame"), N_("N")},
      {"clip", 0, 0, G_OPTION_ARG_STRING, &render.clip,
       N_("A skin’s clip to play: a name, an index, or none"), N_("NAME")},
      {"view", 0, 0, G_OPTION_ARG_STRING, &render.view,
       N_("front, side, top or oblique, instead of the scene’s camera"), N_("VIEW")},
      {"look", 0, 0, G_OPTION_ARG_STRING, &render.look, N_("Of skins: solid, wireframe or x-ray"),
       N_("LOOK")},
      {"rig", 0, 0, G_OPTION_ARG_NONE, &render.style.shows_rig,
       N_("Draw the bones over their skins"), NULL},
      {"relax", 0, 0, G_OPTION_ARG_NONE, &render.relaxes,
       N_("Film a solver’s iterations, starting from the drawing"), NULL},
      {"solver", 0, 0, G_OPTION_ARG_STRING, &render.solver,
       N_("For --relax; relax by default, or dls if there are goals"), N_("SOLVER")},
      {0}};
  g_option_context_add_main_entries(context, options, GETTEXT_PACKAGE);
  TrExit status = tr_subject_parse(&render.subject, context, arguments);
  if (status == TR_EXIT_DONE)
    status = read_order(&render);
  if (status == TR_EXIT_DONE)
    status = read_style(&render);
  if (status == TR_EXIT_DONE)
    status = tr_subject_load(&render.subject);
  if (status != TR_EXIT_DONE)
    return status;
  return render.relaxes ? render_relaxation(&render) : render_scene(&render);
}

const TrCommand tr_command_render = {"render", N_("FILE"),
                                     N_("Draw a scene or a mesh as a picture or a film"), run};
