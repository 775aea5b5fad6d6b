# The kinds are listed once, in kinds.h, and so are not in POTFILES.
kind_paths = []
foreach file : kind_files
  kind_paths += 'src/kinds' / file
endforeach

i18n.gettext('trammel', preset: 'glib', args: kind_paths)
