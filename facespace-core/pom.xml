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

  <artifactId>facespace-core</artifactId>
  <description>Face recognition by subspace methods: the library.</description>

  <dependencies>
    <dependency>
      <groupId>dev.facespace</groupId>
      <artifactId>facespace-models</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>javacpp</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>openblas</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>opencv</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>dnnl</artifactId>
      <version>${dnnl.version}</version>
    </dependency>
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
    </dependency>
    <!-- This version holds no telemetry address; 1.29 does. Check before upgrading. -->
    <dependency>
      <groupId>com.microsoft.onnxruntime</groupId>
      <artifactId>onnxruntime</artifactId>
      <version>1.23.2</version>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <version>${sqlite.version}</version>
    </dependency>
    <dependency>
      <groupId>commons-codec</groupId>
      <artifactId>commons-codec</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-csv</artifactId>
      <version>1.14.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.albfernandez</groupId>
      <artifactId>juniversalchardet</artifactId>
      <version>2.5.2</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>com.adobe.xmp</groupId>
      <artifactId>xmpcore</artifactId>
      <version>6.1.11</version>
    </dependency>
    <dependency>
      <groupId>com.drewnoakes</groupId>
      <artifactId>metadata-extractor</artifactId>
      <version>2.22.0</version>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <!--
    Maven takes the native libraries of one platform, unless -Dnative.platform=all is given. Gradle
    ignores that condition, and so takes the default: those of every platform.

    They are direct dependencies, so that against a project's own OpenCV the classes and the native
    libraries win or lose together.
  -->
  <profiles>
    <profile>
      <id>one-platform</id>
      <activation>
        <property>
          <name>native.platform</name>
          <value>!all</value>
        </property>
      </activation>
      <dependencies>
        <dependency><groupId>org.bytedeco</groupId><artifactId>javacpp</artifactId><version>${javacpp.version}</version><classifier>${natives}</classifier></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>openblas</artifactId><version>${openblas.version}</version><classifier>${natives}</classifier></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>opencv</artifactId><version>${opencv.version}</version><classifier>${natives}</classifier><exclusions><exclusion><groupId>org.bytedeco</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>dnnl</artifactId><version>${dnnl.version}</version><classifier>${natives}</classifier></dependency>
        <!-- JavaCPP cannot load oneDNN without it. -->
        <dependency><groupId>org.bytedeco</groupId><artifactId>opencl</artifactId><version>${opencl.version}</version><classifier>${natives}</classifier></dependency>
      </dependencies>
    </profile>
    <profile>
      <id>every-platform</id>
      <activation>
        <activeByDefault>true</activeByDefault>
      </activation>
      <dependencies>
        <dependency><groupId>org.bytedeco</groupId><artifactId>javacpp</artifactId><version>${javacpp.version}</version><classifier>linux-x86_64</classifier></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>openblas</artifactId><version>${openblas.version}</version><classifier>linux-x86_64</classifier></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>opencv</artifactId><version>${opencv.version}</version><classifier>linux-x86_64</classifier><exclusions><exclusion><groupId>org.bytedeco</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>dnnl</artifactId><version>${dnnl.version}</version><classifier>linux-x86_64</classifier></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>opencl</artifactId><version>${opencl.version}</version><classifier>linux-x86_64</classifier></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>javacpp</artifactId><version>${javacpp.version}</version><classifier>linux-arm64</classifier></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>openblas</artifactId><version>${openblas.version}</version><classifier>linux-arm64</classifier></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>opencv</artifactId><version>${opencv.version}</version><classifier>linux-arm64</classifier><exclusions><exclusion><groupId>org.bytedeco</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>javacpp</artifactId><version>${javacpp.version}</version><classifier>macosx-x86_64</classifier></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>openblas</artifactId><version>${openblas.version}</version><classifier>macosx-x86_64</classifier></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>opencv</artifactId><version>${opencv.version}</version><classifier>macosx-x86_64</classifier><exclusions><exclusion><groupId>org.bytedeco</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>dnnl</artifactId><version>${dnnl.version}</version><classifier>macosx-x86_64</classifier></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>opencl</artifactId><version>${opencl.version}</version><classifier>macosx-x86_64</classifier></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>javacpp</artifactId><version>${javacpp.version}</version><classifier>macosx-arm64</classifier></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>openblas</artifactId><version>${openblas.version}</version><classifier>macosx-arm64</classifier></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>opencv</artifactId><version>${opencv.version}</version><classifier>macosx-arm64</classifier><exclusions><exclusion><groupId>org.bytedeco</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>javacpp</artifactId><version>${javacpp.version}</version><classifier>windows-x86_64</classifier></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>openblas</artifactId><version>${openblas.version}</version><classifier>windows-x86_64</classifier></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>opencv</artifactId><version>${opencv.version}</version><classifier>windows-x86_64</classifier><exclusions><exclusion><groupId>org.bytedeco</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>dnnl</artifactId><version>${dnnl.version}</version><classifier>windows-x86_64</classifier></dependency>
        <dependency><groupId>org.bytedeco</groupId><artifactId>opencl</artifactId><version>${opencl.version}</version><classifier>windows-x86_64</classifier></dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
