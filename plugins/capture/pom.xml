<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.kcp</groupId>
    <artifactId>kcp-plugins</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>capture</artifactId>
  <description>Runs commands and reads files into the index, and shows only a preview.</description>

  <properties>
    <plugin.commands>execute, execute-file, batch-execute, index, index-dir, sources, read-chunks</plugin.commands>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.kcp</groupId>
      <artifactId>kcp-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.kcp</groupId>
      <artifactId>kcp-support</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.kcp</groupId>
      <artifactId>kcp-folders</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
