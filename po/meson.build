xgettext_args = [
  '--from-code=UTF-8',
  '--keyword=_',
  '--keyword=N_',
  '--keyword=C_:1c,2',
  '--keyword=NC_:1c,2',
  '--keyword=NQ_:1g',
  '--keyword=g_dngettext:2,3',
  '--add-comments=Translators',
  '--add-location=file',
  '--sort-by-file',
]
# The kinds are listed once, in kinds.h, and so are not in POTFILES.
foreach file : kind_files
  xgettext_args += 'src/kinds' / file
endforeach
translations = i18n.gettext('trammel', args: xgettext_args)
