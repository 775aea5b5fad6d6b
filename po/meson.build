translations = i18n.gettext('trammel', preset: 'glib')
