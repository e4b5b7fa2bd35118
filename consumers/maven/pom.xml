<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>maven-consumer</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.facespace</groupId>
      <artifactId>facespace-core</artifactId>
      <version>0.1.0</version>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>../shared</sourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- A program that had OpenCV before it had Facespace. -->
    <profile>
      <id>own-opencv</id>
      <dependencies>
        <dependency><groupId>org.bytedeco</groupId><artifactId>javacpp</artifactId><version>1.5.10</version></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>javacpp</artifactId><version>1.5.10</version><classifier>linux-x86_64</classifier></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>openblas</artifactId><version>0.3.26-1.5.10</version></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>openblas</artifactId><version>0.3.26-1.5.10</version><classifier>linux-x86_64</classifier></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>opencv</artifactId><version>4.9.0-1.5.10</version></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>opencv</artifactId><version>4.9.0-1.5.10</version><classifier>linux-x86_64</classifier></dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
