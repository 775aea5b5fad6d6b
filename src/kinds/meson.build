# Each kind in the list has a file of its name.
kind_files = []
foreach line : import('fs').read('kinds.h').split('\n')
  if line.startswith('  X(')
    kind_files += line.split('(')[1].split(')')[0] + '.c'
  endif
endforeach

kinds_sources = files(
  'builder.c',
  'common.c',
  'contact.c',
  'frame.c',
  'kinds.c',
  'revision.c',
  'skeleton.c',
  'wheel.c',
  kind_files,
)
