/* Stands in front of glibc's allocator, for every library in the process. */
#include "tests/bench/allocations.h"

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-inconsistent-declaration-parameter-name)
 */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t n, size_t size);
void *__libc_realloc(void *memory, size_t size);

static _Thread_local gsize count;

void *malloc(size_t size)
{
  count++;
  return __libc_malloc(size);
}

void *calloc(size_t n, size_t size)
{
  count++;
  return __libc_calloc(n, size);
}

void *realloc(void *memory, size_t size)
{
  count++;
  return __libc_realloc(memory, size);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-inconsistent-declaration-parameter-name)
 */

gsize count_allocations(void)
{
  return count;
}
