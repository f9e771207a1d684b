<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.kcp</groupId>
    <artifactId>kcp</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>kcp-api</artifactId>
  <description>The SPIs that plugins compile against.</description>

</project>
