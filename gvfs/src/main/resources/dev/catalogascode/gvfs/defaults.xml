<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property>
    <name>fs.gvfs.impl.disable.cache</name>
    <value>true</value>
  </property>
</configuration>
