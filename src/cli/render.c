#include "src/cli/command.h"
#include "src/draw/still.h"
#include "src/formats/scene.h"

static gboolean read_size(const char *text, TrStill *still)
{
  g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
  gint64 width = 0;
  gint64 height = 0;
  if (g_strv_length(sides) != 2 ||
      !g_ascii_string_to_signed(sides[0], 10, 1, TR_LARGEST_STILL, &width, NULL) ||
      !g_ascii_string_to_signed(sides[1], 10, 1, TR_LARGEST_STILL, &height, NULL))
    return FALSE;
  still->width = (int)width;
  still->height = (int)height;
  return TRUE;
}

static TrExit run(GOptionContext *context, GStrv *arguments)
{
  g_auto(TrSubject) subject = {0};
  g_autofree char *output = NULL;
  g_autofree char *size = NULL;
  g_autofree char *view = NULL;
  g_autofree char *look = NULL;
  gboolean shows_rig = FALSE;
  const GOptionEntry options[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("The picture: .png, .svg or .pdf"),
       N_("OUT")},
      {"size", 0, 0, G_OPTION_ARG_STRING, &size, N_("In pixels; 1280x800 by default"), N_("WxH")},
      {"view", 0, 0, G_OPTION_ARG_STRING, &view, N_("front, side, top or oblique"), N_("VIEW")},
      {"look", 0, 0, G_OPTION_ARG_STRING, &look, N_("Of skins: solid, wireframe or x-ray"),
       N_("LOOK")},
      {"rig", 0, 0, G_OPTION_ARG_NONE, &shows_rig, N_("Draw the bones over their skins"), NULL},
      {0}};
  g_option_context_add_main_entries(context, options, GETTEXT_PACKAGE);
  TrExit status = tr_subject_parse(&subject, context, arguments);
  if (status != TR_EXIT_DONE)
    return status;
  TrStill still = {.width = TR_STILL_WIDTH,
                   .height = TR_STILL_HEIGHT,
                   .shows_rig = shows_rig,
                   .palette = &tr_palette_light};
  if (!output || !tr_still_knows_format(output))
    return tr_usage_error(_("Name the picture with -o. It must end in .png, .svg or .pdf."));
  if (size && !read_size(size, &still))
    return tr_usage_error(_("“%s” is not a size. Write it as 1280x800, with no side above %d."),
                          size, TR_LARGEST_STILL);
  if (look && !tr_look_find(look, &still.look))
    return tr_usage_error(_("“%s” is not a look. Use solid, wireframe or x-ray."), look);
  TrCamera camera = {0};
  TrView from = TR_VIEW_FRONT;
  if (view && !tr_view_find(view, &from))
    return tr_usage_error(_("“%s” is not a view. Use front, side, top or oblique."), view);
  tr_camera_set_view(&camera, from);
  still.like = view ? &camera : NULL;
  status = tr_subject_load(&subject);
  if (status != TR_EXIT_DONE)
    return status;

  tr_assembly_solve(subject.assembly);
  tr_subject_dress(&subject);
  still.stage = subject.stage;
  g_autoptr(GError) error = NULL;
  if (!tr_scene_may_replace(subject.document, output, &error) ||
      !tr_still_save(&still, subject.assembly, output, &error))
    return tr_file_error(error);
  return tr_subject_report(&subject);
}

const TrCommand tr_command_render = {"render", N_("FILE"),
                                     N_("Draw a scene or a mesh as a picture"), run};
