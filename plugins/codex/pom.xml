<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.kcp</groupId>
    <artifactId>kcp-plugins</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>codex</artifactId>
  <description>Reads the sessions of Codex CLI, and answers its hooks.</description>

  <dependencies>
    <dependency>
      <groupId>dev.kcp</groupId>
      <artifactId>kcp-support</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- These two edit the client's settings. Hooks use kcp's own parser, so they never load them. -->
    <dependency>
      <groupId>dev.kcp</groupId>
      <artifactId>kcp-settings</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.tomlj</groupId>
      <artifactId>tomlj</artifactId>
      <version>2.2.0</version>
    </dependency>
    <!-- Reads compressed sessions. This line of releases has no native code. -->
    <dependency>
      <groupId>io.airlift</groupId>
      <artifactId>aircompressor</artifactId>
      <version>2.0.3</version>
    </dependency>
    <dependency>
      <groupId>dev.kcp</groupId>
      <artifactId>kcp-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
