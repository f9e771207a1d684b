<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.kcp</groupId>
    <artifactId>kcp</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>kcp-plugins</artifactId>
  <description>Packs each plugin as one jar, with its private dependencies under lib/.</description>
  <packaging>pom</packaging>

  <modules>
    <module>folders</module>
    <module>support</module>
    <module>claude-code</module>
    <module>output-filter</module>
    <module>syntax-hints</module>
    <module>event-log</module>
    <module>knowledge-sync</module>
    <module>obsidian-export</module>
    <module>transcript-index</module>
    <module>capture</module>
    <module>web-fetch</module>
    <module>legacy-import</module>
    <module>semantic-search</module>
    <module>store-postgres</module>
    <module>context-budget</module>
    <module>context-fold</module>
    <module>dashboard</module>
    <module>testkit</module>
    <module>example</module>
  </modules>

  <properties>
    <!-- The first words of a plugin's commands, by which kcp says how to get one while the plugin does not run. -->
    <plugin.commands />
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.kcp</groupId>
      <artifactId>kcp-api</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <executions>
          <execution>
            <id>drop-stale-dependencies</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>clean</goal>
            </goals>
            <configuration>
              <excludeDefaultDirectories>true</excludeDefaultDirectories>
              <filesets>
                <fileset>
                  <directory>${project.build.outputDirectory}/lib</directory>
                </fileset>
              </filesets>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>private-dependencies</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>org.jspecify</excludeGroupIds>
              <outputDirectory>${project.build.outputDirectory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <!-- Inflating the libraries would add to every start of the daemon. -->
            <compress>false</compress>
            <manifestEntries>
              <Plugin-Id>${project.artifactId}</Plugin-Id>
              <Plugin-Version>${project.version}</Plugin-Version>
              <Plugin-Requires>1.1</Plugin-Requires>
              <Plugin-Description>${project.description}</Plugin-Description>
              <Plugin-Commands>${plugin.commands}</Plugin-Commands>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
