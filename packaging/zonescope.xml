<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-zscope">
    <comment>Zonescope trace</comment>
    <icon name="zonescope"/>
    <glob pattern="*.zscope"/>
    <magic><match type="string" offset="0" value="\x89ZSCOPE\n"/></magic>
  </mime-type>
  <mime-type type="application/x-tracy">
    <comment>Tracy capture</comment>
    <icon name="zonescope"/>
    <glob pattern="*.tracy"/>
  </mime-type>
  <mime-type type="application/x-perfetto-trace">
    <comment>Perfetto trace</comment>
    <icon name="zonescope"/>
    <glob pattern="*.pftrace"/>
    <glob pattern="*.perfetto-trace"/>
  </mime-type>
  <mime-type type="application/x-systrace">
    <comment>Android system trace</comment>
    <icon name="zonescope"/>
    <glob pattern="*.systrace"/>
    <glob pattern="*.ctrace"/>
  </mime-type>
</mime-info>
