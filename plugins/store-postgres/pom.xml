<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.kcp</groupId>
    <artifactId>kcp-plugins</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>store-postgres</artifactId>
  <description>Shares named projects and folders with a team, and can hold the index, on PostgreSQL.</description>

  <properties>
    <plugin.commands>team, postgres</plugin.commands>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <version>42.7.15</version>
    </dependency>
    <!-- The driver's annotations, which only the compiler reads. -->
    <dependency>
      <groupId>org.checkerframework</groupId>
      <artifactId>checker-qual</artifactId>
      <version>4.3.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.kcp</groupId>
      <artifactId>kcp-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- The test of TLS needs names for loopback other than localhost. -->
          <argLine>--enable-native-access=ALL-UNNAMED "-Djdk.net.hosts.file=${project.basedir}/src/test/resources/hosts"</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
