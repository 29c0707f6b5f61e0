<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.catalogascode</groupId>
    <artifactId>catalog-connectors</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>catalog-all-connectors</artifactId>
  <packaging>pom</packaging>
  <description>Puts every connector earlier in the build than the modules that load them.</description>

  <dependencies>
    <dependency>
      <groupId>dev.catalogascode</groupId>
      <artifactId>catalog-connector-fileset</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.catalogascode</groupId>
      <artifactId>catalog-connector-gravitino</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.catalogascode</groupId>
      <artifactId>catalog-connector-hadoop</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.catalogascode</groupId>
      <artifactId>catalog-connector-hive</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.catalogascode</groupId>
      <artifactId>catalog-connector-iceberg</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.catalogascode</groupId>
      <artifactId>catalog-connector-metastore</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.catalogascode</groupId>
      <artifactId>catalog-connector-mysql</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.catalogascode</groupId>
      <artifactId>catalog-connector-paimon</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.catalogascode</groupId>
      <artifactId>catalog-connector-s3</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.catalogascode</groupId>
      <artifactId>catalog-connector-store</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
