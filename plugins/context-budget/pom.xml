<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.kcp</groupId>
    <artifactId>kcp-plugins</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>context-budget</artifactId>
  <description>Tells how full the context is, and carries the task over a compaction.</description>

  <properties>
    <plugin.commands>context-status</plugin.commands>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.kcp</groupId>
      <artifactId>kcp-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
