<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.kcp</groupId>
    <artifactId>kcp-plugins</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>legacy-import</artifactId>
  <description>Brings in what kcp-memory, kcp-commands and bpcontext stored.</description>

  <properties>
    <plugin.commands>import</plugin.commands>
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
      <artifactId>kcp-manifests</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.kcp</groupId>
      <artifactId>kcp-support</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.tomlj</groupId>
      <artifactId>tomlj</artifactId>
      <version>2.2.0</version>
    </dependency>
  </dependencies>
</project>
