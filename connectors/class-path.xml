<?xml version="1.0" encoding="UTF-8"?>
<!-- The jars of one connector's class loader. The core is left out because all loaders share it. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>class-path</id>
  <formats>
    <format>dir</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <dependencySets>
    <dependencySet>
      <excludes>
        <exclude>dev.catalogascode:catalog-core</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
