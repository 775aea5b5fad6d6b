/* Runs the program itself. */
#include "tests/formats/files.h"
#include "tests/support.h"

#include <gio/gio.h>

#define CRANK "O: point 0 0; A: point 2 0; fix O; crank: bar O A; drive: motor O A"

static char *file_named(const char *name)
{
  return g_build_filename(scratch_folder(), name, NULL);
}

static char *read_file(const char *name)
{
  g_autofree char *path = file_named(name);
  char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  return text;
}

static void assert_matches(const char *text, const char *pattern)
{
  if (!g_pattern_match_simple(pattern, text))
    g_assert_cmpstr(text, ==, pattern);
}

/* The scene is in the file "s". */
static void expect(const char *records, const char *words, int status, const char *out,
                   const char *err)
{
  g_autofree char *path = file_named("s");
  g_autofree char *text = scene_text(records);
  g_file_set_contents(path, text, -1, NULL);
  g_autofree char *program = g_shell_quote(g_getenv("TRAMMEL_CLI"));
  g_autofree char *line = g_strconcat(program, " ", words, NULL);
  g_auto(GStrv) arguments = NULL;
  g_shell_parse_argv(line, NULL, &arguments, NULL);
  g_autofree char *got_out = NULL;
  g_autofree char *got_err = NULL;
  int got_status = 0;
  g_assert_true(g_spawn_sync(scratch_folder(), arguments, NULL, 0, NULL, NULL, &got_out, &got_err,
                             &got_status, NULL));
  assert_matches(got_err, err);
  assert_matches(got_out, out);
  g_assert_cmpint(WEXITSTATUS(got_status), ==, status);
}

static void test_solve(void)
{
  expect(CRANK, "solve s --set drive=90 --set crank.length=3", 0, "point,x,y,z\nO,0,0,0\nA,0,3,0\n",
         "");
  expect(CRANK, "solve s --drag A=0,-9 -o out", 0, "*\nA,*,-2,0\n", "");
  g_autofree char *saved = read_file("out");
  assert_matches(saved, "*crank: bar O A length=2\ndrive: motor O A angle=-*");
  expect("O: point 0 0; G: point 8 0; P: point 4 3; fix O; fix G; bar O P; bar G P",
         "solve s --flip P", 0, "*P,4,-3,0\n", "");
  expect("O: point 0 0; P: point 3 4; fix O; join O P", "solve s --solver relax --log log", 0, "*",
         "");
  g_autofree char *log = read_file("log");
  assert_matches(log, "iteration,error\n0,5\n1,*");
}

#define THERMOMETERS "C: variable; F: variable 32; law: equation \"F = 1.8*C + 32\""

static void test_variables(void)
{
  expect(THERMOMETERS, "solve s --variables --set F=212", 0, "variable,value\nC,100\nF,212\n", "");
  expect(THERMOMETERS "; P: point 1 2", "solve s", 0, "point,x,y,z\nP,1,2,0\n", "");
  expect(THERMOMETERS, "solve s --variables --set C.hold=on --set F=0", 3, "*C,0\nF,32\n",
         "*F stops at its limit, 32.0*");
  expect(THERMOMETERS "; same: equation \"F = C\"; warm: equation \"C >= 0\"", "check s", 3,
         "*\"conflicts\": [\"law\", \"same\", \"warm\"]}\n", "*");
  expect("x: variable; equation \"x = y\"", "solve s", 1, "", "s:3: *“y”*");
}

static void test_rates_and_forces(void)
{
  expect(CRANK " speed=180; load A fy=-500",
         "sweep s --driver drive --from 0 --to 0 --step 1 --rates --forces --points A", 0,
         "drive (deg),*,A.vx (mm/s),A.vy (mm/s),A.ax (mm/s^2),A.ay (mm/s^2),drive.effort (N "
         "m)\n0,2,0,0,0,6.28318530718,-19.7392088*,1\n",
         "");
  expect(CRANK "; twin: bar O A", "sweep s --driver drive --from 0 --to 0 --step 1 --forces", 0,
         "*,nan,0,nan,*", "*indeterminate*crank.tension, twin.tension*");
}

static void test_report_and_plot(void)
{
  expect(CRANK "; trace A", "report s", 0,
         "{\"travel\": {\"driver\": \"drive\", \"turns\": true*\"stroke\": 4.0,*", "");
  expect(CRANK "; plot A show=y", "plot s", 0, "drive (deg),A.y (mm)\n0,0\n*\n90,2\n*", "");
  expect(CRANK, "plot s --show crank.Angle", 0, "*\n360,360\n", "");
  expect(CRANK, "plot s --show drive.speed", 2, "", "Write drive. and then one of: *effort*");
  expect("A: point 0 0", "plot s", 2, "", "There is no motor*");
  expect(CRANK, "plot s --show A.speed -o out.svg", 0, "", "");
  g_autofree char *drawing = read_file("out.svg");
  assert_matches(drawing, "*<svg*<path*</svg>*");
}

static void test_limits_and_conflicts(void)
{
  g_autofree char *rocker = four_bar_text((FourBar){4, 3, 2, 2.5, 30, 1, FALSE});
  expect(rocker, "solve s --set drive=90 --set drive=0", 3, "*\nA,3,0,0\n*",
         "drive stops at its limit, 78.5848°\n");
  expect(rocker, "sweep s --driver drive --from 60 --to 90 --step 10 --points O", 3,
         "*\n60,0,0,0\n70,0,0,0\n", "*78.5848*");
  expect(CRANK, "check s", 0,
         "{\"dof\": 1, \"redundant\": 0, \"singular\": false, \"conflicts\": []}\n", "");
  expect(CRANK "; bar O A length=3", "check s", 3, "*[\"crank\", \"line 7\"]}\n",
         "s:7: *crank can only be 3 mm*");
}

static void test_sweep_counts_turns_and_ends_exactly(void)
{
  expect(CRANK, "sweep s --driver drive --from 180 --to -630 --step 450", 0,
         "drive (deg),O.x (mm),O.y (mm),O.z (mm),A.x (mm),A.y (mm),A.z (mm),crank.angle (deg)\n"
         "180,0,0,0,-2,0,0,180\n-270,0,0,0,0,2,0,-270\n-630,0,0,0,0,2,0,-630\n",
         "");
}

static void test_render(void)
{
  const char *formats[][2] = {{"a.png", "\x89PNG"}, {"a.SVG", "<?xml"}, {"a.pdf", "%PDF"}};
  for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
    g_autofree char *words = g_strconcat("render s --size 320x200 -o ", formats[i][0], NULL);
    expect(CRANK "; trace A; note 0 0 <script>", words, 0, "", "");
    g_autofree char *picture = read_file(formats[i][0]);
    g_assert_true(g_str_has_prefix(picture, formats[i][1]));
    g_assert_null(strstr(picture, "<script"));
  }
}

#define PENDULUM "scene units=m; gravity; O: point 0 0; A: point 2 0; fix O; bar O A; mass A"

static void test_outputs_show_what_forces_do(void)
{
  expect(PENDULUM "; trace A", "render s --frames 10 -o short.svg", 0, "", "");
  expect(PENDULUM "; trace A", "render s --frames 150 -o long.svg", 0, "", "");
  g_autofree char *short_trail = read_file("short.svg");
  g_autofree char *long_trail = read_file("long.svg");
  g_assert_cmpuint(strlen(long_trail), >, strlen(short_trail) + 2000);
  expect(PENDULUM, "convert s swing.trc", 0, "", "");
  g_autofree char *table = read_file("swing.trc");
  assert_matches(table, "*\n301\t*");
}

static void test_sample(void)
{
  expect(CRANK, "sample s --what points --frames 30,0", 0,
         "frame,name,x,y,z\n30,O,0,0,0\n30,A,0,2,0\n0,O,0,0,0\n0,A,2,0,0\n", "");
  expect("A: point 1 2; B: point 3 2; \"=b\": bone A B", "sample s --what joints --times 0.5", 0,
         "time,name,x,y,z\n0.5,'=b,1,2,0\n", "");
  expect("P: point 1 2; jet: emitter P rate=2 cone=0 speed=6 life=0.9",
         "sample s --what particles --frames 0,15,30", 0,
         "frame,name,x,y,z\n15,jet.0,1,5,0\n30,jet.1,1,5,0\n", "");
  expect(CRANK, "sample s --what particles --frames 0", 1, "", "s: *no emitter*");
  expect(CRANK, "sample s --what vertices --frames 0", 1, "", "s: *no mesh*");
  expect(CRANK, "sample s --what points --frames 5-2", 2, "", "*list of frames*");
  expect(CRANK, "sample s --what points --frames 0 --clip walk", 2, "", "*no clip*");
  expect("skin file=gone.png", "sample s --what points --frames 0", 0, "*", "s:2: *gone.png*");
}

static void test_actors(void)
{
  expect(CRANK
         "; b: bone O A; it: actor O birth=10 life=30 pivot=O; action it turn frames=30 angle=90;"
         "action it vanish list=2 start=5 frames=2",
         "sample s --what points --frames 9,10,15,40,41", 0,
         "frame,name,x,y,z\n9,O,,,\n9,A,,,\n10,O,0,0,0\n10,A,2,0,0\n15,O,,,\n15,A,,,\n"
         "40,O,0,0,0\n40,A,-2,*,0\n41,O,,,\n41,A,,,\n",
         "");
  expect("A: point 1 2; B: point 3 2; b: bone A B; it: actor b birth=1; action it move frames=1 "
         "by=(0,0,4)",
         "sample s --what joints --frames all", 0,
         "frame,name,x,y,z\n0,b,,,\n1,b,1,2,0\n2,b,1,2,4\n", "");
  expect("A: point 1 2; it: actor A; action it play frames=1 clip=gone",
         "sample s --what points --frames 0", 0, "*0,A,1,2,0\n", "s:4: *plays nothing*");
  expect("A: point 1 2; it: actor A birth=1; action it move frames=1 by=(6,0,0)", "convert s a.trc",
         0, "", "");
  expect("", "sample a.trc --what markers --frames 0,2", 0, "frame,name,x,y,z\n0,A,,,\n2,A,7,2,0\n",
         "");
}

static void test_convert(void)
{
  g_autofree char *mesh = file_named("flag.obj");
  g_file_set_contents(mesh, "v 0 0 0\nv 2 0 0\nv 2 1 0\nf 1 2 3\n", -1, NULL);
  expect(CRANK " angle=180; skin crank file=flag.obj", "convert s flag.trammel", 0, "", "");
  expect("", "convert flag.trammel flag.glb", 0, "", "");
  expect("", "sample flag.glb --what vertices --frames 0", 0,
         "frame,name,x,y,z\n0,0,*\n0,1,-2,*\n0,2,-2,-1,0\n", "");
  expect("", "render flag.glb -o flag.png --look x-ray", 0, "", "");
  expect("skin file=flag.obj scale=2", "convert s flag.obj", 1, "", "flag.obj: *another name*");
  expect(CRANK, "convert s a.doc", 2, "", "*.glb*");
  expect(CRANK, "convert s a.obj", 1, "", "a.obj: *no skin*");
}

static void test_usage_and_bad_files(void)
{
  expect("", "--version", 0, "trammel-cli " TR_VERSION "\n", "");
  expect("", "sweep --help", 0, "*--driver*", "");
  expect("", "", 2, "", "Usage*");
  expect(CRANK, "solve s --set drve=1", 2, "", "*Did you mean “drive”?*");
  expect(CRANK, "solve s --set crank=-1", 2, "", "*greater than 0*");
  expect(CRANK, "sweep s --driver drive --from 0 --to 1 --step 0", 2, "", "*--step*");
  expect(CRANK, "render s -o a.doc", 2, "", "*.png*");
  expect(CRANK, "solve s -o nowhere/out", 1, "*", "nowhere/out: *");
  expect("bar O A", "solve s -o s", 1, "", "s:2: *");
  g_autofree char *kept = read_file("s");
  g_assert_cmpstr(kept, ==, "trammel 1\nbar O A\n");
}

static void test_captures(void)
{
  static const char arm[] =
      "S: point 0 0 0; E: point 2 0 0; W: point 4 0 0; upper: bone S E; fore: bone E W";
  g_autofree char *keyed =
      g_strconcat(arm, "; key upper frame=0 angle=0; key upper frame=2 angle=180", NULL);
  g_autofree char *longer = text_with(arm, "E: point 2", "E: point 3");
  expect(keyed, "convert s arm.bvh", 0, "", "");
  expect(keyed, "convert s arm.trc", 0, "", "");
  expect("", "sample arm.trc --what markers --frames 0", 0,
         "frame,name,x,y,z\n0,S,0,0,0\n0,E,2,0,0\n0,W,4,0,0\n", "");
  expect("", "sample arm.bvh --what markers --frames 0", 1, "", "arm.bvh: It has no markers.\n");
  expect("", "fit arm.trc", 1, "", "arm.trc: *hip*");
  expect(longer, "retarget s arm.bvh -o out.trammel --keys 1", 0, "",
         "bone,joint\nupper,upper\nfore,fore\n");
  expect("", "sample out.trammel --what joints --frames 2", 0, "*\n2,fore,-3,0,0\n", "");
  expect(longer, "retarget s arm.bvh -o out.bvh --set mirrer=on", 2, "", "*“mirror”?*");
  expect(CRANK, "retarget s arm.bvh -o out.bvh", 1, "", "s: It has no bones*");
  expect(CRANK "; take: capture file=gone.bvh", "check s", 0, "*",
         "s:7: The capture is left out. *gone.bvh*");
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/cli/solve", test_solve);
  g_test_add_func("/cli/rates-and-forces", test_rates_and_forces);
  g_test_add_func("/cli/report-and-plot", test_report_and_plot);
  g_test_add_func("/cli/limits-and-conflicts", test_limits_and_conflicts);
  g_test_add_func("/cli/sweep", test_sweep_counts_turns_and_ends_exactly);
  g_test_add_func("/cli/render", test_render);
  g_test_add_func("/cli/actors", test_actors);
  g_test_add_func("/cli/sample", test_sample);
  g_test_add_func("/cli/convert", test_convert);
  g_test_add_func("/cli/variables", test_variables);
  g_test_add_func("/cli/captures", test_captures);
  g_test_add_func("/cli/usage", test_usage_and_bad_files);
  g_test_add_func("/cli/outputs-show-what-forces-do", test_outputs_show_what_forces_do);
  return g_test_run();
}
