<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.kcp</groupId>
    <artifactId>kcp-plugins</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>dashboard</artifactId>
  <description>Shows savings, sessions, cuts and health on a local page.</description>

  <properties>
    <plugin.commands>dashboard</plugin.commands>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.kcp</groupId>
      <artifactId>kcp-support</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark</artifactId>
      <version>0.33.0</version>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark-ext-gfm-tables</artifactId>
      <version>0.33.0</version>
    </dependency>
    <dependency>
      <groupId>dev.kcp</groupId>
      <artifactId>kcp-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
