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

  <artifactId>facespace-bench</artifactId>
  <description>Benchmarks beside the peers.</description>

  <dependencies>
    <dependency>
      <groupId>dev.facespace</groupId>
      <artifactId>facespace-app</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.facespace</groupId>
      <artifactId>facespace-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.facespace</groupId>
      <artifactId>facespace-media</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>javacpp</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>opencv</artifactId>
    </dependency>
  </dependencies>
</project>
