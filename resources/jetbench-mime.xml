<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-jetbench">
    <comment>JetBench recording</comment>
    <sub-class-of type="text/plain"/>
    <icon name="jetbench"/>
    <glob pattern="*.jbench"/>
  </mime-type>
</mime-info>
