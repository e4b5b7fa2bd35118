<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.facespace</groupId>
    <artifactId>facespace</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>facespace-dist</artifactId>
  <description>An archive for each platform, which needs only Java.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.facespace</groupId>
      <artifactId>facespace-core</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.facespace</groupId>
      <artifactId>facespace-app</artifactId>
    </dependency>
    <!-- linux-x86_64 -->
    <dependency><groupId>org.bytedeco</groupId><artifactId>javacpp</artifactId><version>${javacpp.version}</version><classifier>linux-x86_64</classifier></dependency>
    <dependency><groupId>org.bytedeco</groupId><artifactId>openblas</artifactId><version>${openblas.version}</version><classifier>linux-x86_64</classifier></dependency>
    <dependency><groupId>org.bytedeco</groupId><artifactId>opencv</artifactId><version>${opencv.version}</version><classifier>linux-x86_64</classifier></dependency>
    <dependency><groupId>org.bytedeco</groupId><artifactId>ffmpeg</artifactId><version>${ffmpeg.version}</version><classifier>linux-x86_64</classifier></dependency>
    <dependency><groupId>org.bytedeco</groupId><artifactId>dnnl</artifactId><version>${dnnl.version}</version><classifier>linux-x86_64</classifier></dependency>
    <dependency><groupId>org.bytedeco</groupId><artifactId>opencl</artifactId><version>${opencl.version}</version><classifier>linux-x86_64</classifier></dependency>
    <!-- linux-arm64 -->
    <dependency><groupId>org.bytedeco</groupId><artifactId>javacpp</artifactId><version>${javacpp.version}</version><classifier>linux-arm64</classifier></dependency>
    <dependency><groupId>org.bytedeco</groupId><artifactId>openblas</artifactId><version>${openblas.version}</version><classifier>linux-arm64</classifier></dependency>
    <dependency><groupId>org.bytedeco</groupId><artifactId>opencv</artifactId><version>${opencv.version}</version><classifier>linux-arm64</classifier></dependency>
    <dependency><groupId>org.bytedeco</groupId><artifactId>ffmpeg</artifactId><version>${ffmpeg.version}</version><classifier>linux-arm64</classifier></dependency>
    <!-- macosx-x86_64 -->
    <dependency><groupId>org.bytedeco</groupId><artifactId>javacpp</artifactId><version>${javacpp.version}</version><classifier>macosx-x86_64</classifier></dependency>
    <dependency><groupId>org.bytedeco</groupId><artifactId>openblas</artifactId><version>${openblas.version}</version><classifier>macosx-x86_64</classifier></dependency>
    <dependency><groupId>org.bytedeco</groupId><artifactId>opencv</artifactId><version>${opencv.version}</version><classifier>macosx-x86_64</classifier></dependency>
    <dependency><groupId>org.bytedeco</groupId><artifactId>ffmpeg</artifactId><version>${ffmpeg.version}</version><classifier>macosx-x86_64</classifier></dependency>
    <dependency><groupId>org.bytedeco</groupId><artifactId>dnnl</artifactId><version>${dnnl.version}</version><classifier>macosx-x86_64</classifier></dependency>
    <dependency><groupId>org.bytedeco</groupId><artifactId>opencl</artifactId><version>${opencl.version}</version><classifier>macosx-x86_64</classifier></dependency>
    <!-- macosx-arm64 -->
    <dependency><groupId>org.bytedeco</groupId><artifactId>javacpp</artifactId><version>${javacpp.version}</version><classifier>macosx-arm64</classifier></dependency>
    <dependency><groupId>org.bytedeco</groupId><artifactId>openblas</artifactId><version>${openblas.version}</version><classifier>macosx-arm64</classifier></dependency>
    <dependency><groupId>org.bytedeco</groupId><artifactId>opencv</artifactId><version>${opencv.version}</version><classifier>macosx-arm64</classifier></dependency>
    <dependency><groupId>org.bytedeco</groupId><artifactId>ffmpeg</artifactId><version>${ffmpeg.version}</version><classifier>macosx-arm64</classifier></dependency>
    <!-- windows-x86_64 -->
    <dependency><groupId>org.bytedeco</groupId><artifactId>javacpp</artifactId><version>${javacpp.version}</version><classifier>windows-x86_64</classifier></dependency>
    <dependency><groupId>org.bytedeco</groupId><artifactId>openblas</artifactId><version>${openblas.version}</version><classifier>windows-x86_64</classifier></dependency>
    <dependency><groupId>org.bytedeco</groupId><artifactId>opencv</artifactId><version>${opencv.version}</version><classifier>windows-x86_64</classifier></dependency>
    <dependency><groupId>org.bytedeco</groupId><artifactId>ffmpeg</artifactId><version>${ffmpeg.version}</version><classifier>windows-x86_64</classifier></dependency>
    <dependency><groupId>org.bytedeco</groupId><artifactId>dnnl</artifactId><version>${dnnl.version}</version><classifier>windows-x86_64</classifier></dependency>
    <dependency><groupId>org.bytedeco</groupId><artifactId>opencl</artifactId><version>${opencl.version}</version><classifier>windows-x86_64</classifier></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>license-maven-plugin</artifactId>
        <version>2.7.1</version>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>add-third-party</goal>
            </goals>
            <configuration>
              <force>true</force>
              <failOnMissing>true</failOnMissing>
              <excludedScopes>test,provided</excludedScopes>
              <excludedGroups>dev.facespace</excludedGroups>
              <fileTemplate>${project.basedir}/libraries.ftl</fileTemplate>
              <outputDirectory>${project.build.directory}</outputDirectory>
              <thirdPartyFilename>libraries.txt</thirdPartyFilename>
              <licenseMerges>
                <licenseMerge>Apache-2.0|Apache License 2.0|Apache License, Version 2.0|The Apache License, Version 2.0|The Apache Software License, Version 2.0|The Apache Software License, version 2.0</licenseMerge>
                <licenseMerge>BSD-3-Clause|The BSD 3-Clause License (BSD3)|The BSD License</licenseMerge>
                <licenseMerge>EPL-2.0|EPL 2.0</licenseMerge>
                <licenseMerge>GPL|GENERAL PUBLIC LICENSE, version 3 (GPL-3.0)|GNU General Public License (GPL) version 2, or any later version|GPL2 w/ CPE|GPLv2 with Classpath exception</licenseMerge>
                <licenseMerge>LGPL|GNU LESSER GENERAL PUBLIC LICENSE, version 3 (LGPL-3.0)|LGPL-2.1-or-later</licenseMerge>
                <licenseMerge>MIT|MIT License</licenseMerge>
                <licenseMerge>MPL-1.1|Mozilla Public License Version 1.1</licenseMerge>
              </licenseMerges>
              <!-- A library that offers none of these fails the build. -->
              <includedLicenses>Apache-2.0|BSD-3-Clause|EPL-2.0|MIT|MPL-1.1</includedLicenses>
              <failOnBlacklist>true</failOnBlacklist>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <arguments>
                <argument>-cp</argument>
                <classpath />
                <argument>dev.facespace.dist.Archives</argument>
                <argument>${maven.multiModuleProjectDirectory}</argument>
                <argument>${project.version}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
