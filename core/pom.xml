<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.catalogascode</groupId>
    <artifactId>catalog-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>catalog-core</artifactId>
  <description>The model, changes, hazards, diagnostics, and the connector and store interfaces.</description>
</project>
