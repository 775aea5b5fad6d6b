editor_sources = files(
)
