datadir = get_option('datadir')

# What `meson install` needs to have been built.
installed = [app, cli, libtrammel] + translations[0]

foreach file : [
  ['desktop', '.desktop.in', '.desktop', 'applications'],
  ['xml', '.metainfo.xml.in', '.metainfo.xml', 'metainfo'],
  ['xml', '.mime.xml.in', '.xml', 'mime/packages'],
]
  installed += i18n.merge_file(
    type: file[0],
    input: app_id + file[1],
    output: app_id + file[2],
    po_dir: '../po',
    install: true,
    install_dir: datadir / file[3],
  )
endforeach

foreach name, program : {'trammel': app, 'trammel-cli': cli}
  installed += custom_target(
    input: 'man' / name + '.1.in',
    output: name + '.1',
    command: [
      find_program('man/fill-in.py'),
      '@INPUT@',
      program,
      meson.project_version(),
      get_option('prefix') / datadir,
    ],
    capture: true,
    # --help ends the program on the spot.
    env: {'ASAN_OPTIONS': 'detect_leaks=0'},
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endforeach

alias_target('installed', installed)

install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('trammel-cli.bash', rename: 'trammel-cli', install_dir: datadir / 'bash-completion/completions')
install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
# `./dev run` finds the schema here.
schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')

install_subdir('examples', install_dir: datadir / 'trammel', exclude_directories: 'sources')
install_subdir('parts', install_dir: datadir / 'trammel')
install_subdir('skeletons', install_dir: datadir / 'trammel')
install_data('../README.md', install_dir: datadir / 'doc/trammel')
install_subdir('../docs', install_dir: datadir / 'doc/trammel', exclude_files: 'screenshots.sh')

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
