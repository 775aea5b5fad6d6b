<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/trammel/Trammel">
    <file>style.css</file>
    <file>brush-bar.ui</file>
    <file>canvas.ui</file>
    <file>gallery.ui</file>
    <file>inspector.ui</file>
    <file>outline.ui</file>
    <file>parameters.ui</file>
    <file>play-bar.ui</file>
    <file>solver-panel.ui</file>
    <file>window.ui</file>
    <file>examples/archimedes.trammel</file>
    <file>examples/four-bar.trammel</file>
    <file>examples/hoeckens.trammel</file>
    <file>examples/jansen.trammel</file>
    <file>examples/klann.trammel</file>
    <file>examples/peaucellier.trammel</file>
    <file>examples/sketchpad.trammel</file>
    <file>examples/slider-crank.trammel</file>
    <file>examples/thinglab.trammel</file>
    <file>examples/cyclist.trammel</file>
    <file>examples/excavator.trammel</file>
    <file>examples/lamp.trammel</file>
    <file>examples/mannequin.trammel</file>
    <file>examples/six-axis.trammel</file>
    <file>examples/tail.trammel</file>
    <file>skeletons/biped-planar.trammel</file>
    <file>skeletons/biped-spatial.trammel</file>
    <file>skeletons/quadruped-planar.trammel</file>
    <file>skeletons/quadruped-spatial.trammel</file>
    <file alias="icons/scalable/apps/org.trammel.Trammel.svg">icons/org.trammel.Trammel.svg</file>
  </gresource>
</gresources>
