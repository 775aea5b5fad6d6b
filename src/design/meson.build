design_sources = files(
)
