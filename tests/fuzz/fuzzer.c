/* What libFuzzer calls. It passes nothing but bytes, so run.sh names the target and a folder in the
 * environment. */
#include "tests/fuzz/targets.h"

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size);

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
  const FuzzTarget *target = fuzz_targets;
  while (target->name && g_strcmp0(target->name, g_getenv("FUZZ_TARGET")) != 0)
    target++;
  g_assert_nonnull(target->name);
  g_autoptr(GBytes) input = g_bytes_new_static(data, size);
  target->run(input, g_getenv("FUZZ_FOLDER"));
  return 0;
}
