<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="trammel">
  <schema id="org.trammel.Trammel" path="/org/trammel/Trammel/">
    <key name="window-width" type="i">
      <default>1280</default>
      <summary>The width of a new window</summary>
    </key>
    <key name="window-height" type="i">
      <default>820</default>
      <summary>The height of a new window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether a new window is maximized</summary>
    </key>
  </schema>
</schemalist>
