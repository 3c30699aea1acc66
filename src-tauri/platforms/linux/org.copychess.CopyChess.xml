<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-copychess-sync">
    <comment>CopyChess file from another device</comment>
    <glob pattern="*.copychess-sync"/>
    <magic><match type="string" offset="0" value="CCHSSYNC"/></magic>
  </mime-type>
</mime-info>
