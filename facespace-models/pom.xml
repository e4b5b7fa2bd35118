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

  <artifactId>facespace-models</artifactId>
  <description>The built-in networks, and the conversion of networks to ONNX.</description>

  <dependencies>
    <dependency>
      <groupId>com.google.protobuf</groupId>
      <artifactId>protobuf-java</artifactId>
      <version>4.36.2</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <includes>
            <include>**/*.class</include>
            <include>**/blazeface-*.onnx</include>
            <include>**/landmarks.onnx</include>
            <include>META-INF/LICENSE*</include>
          </includes>
          <!-- Inflating the weights would slow every start of the program. -->
          <archive>
            <compress>false</compress>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!--
      Runs until the converter has left its marker. When the converter's output changes, raise the
      marker's number in both places, so that existing checkouts convert again.
    -->
    <profile>
      <id>convert</id>
      <activation>
        <file>
          <missing>${basedir}/target/classes/converted-3</missing>
        </file>
      </activation>
      <properties>
        <marker>converted-3</marker>
        <converter>${project.build.directory}/converter</converter>
      </properties>
      <dependencies>
        <dependency>
          <groupId>com.google.flatbuffers</groupId>
          <artifactId>flatbuffers-java</artifactId>
          <version>25.2.10</version>
          <scope>provided</scope>
        </dependency>
        <dependency>
          <groupId>com.google.code.gson</groupId>
          <artifactId>gson</artifactId>
          <version>2.14.0</version>
          <scope>provided</scope>
        </dependency>
        <dependency>
          <groupId>org.apache.commons</groupId>
          <artifactId>commons-compress</artifactId>
          <scope>provided</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>compile-converter</id>
                <phase>compile</phase>
                <!-- Unlike compile, this goal does not make its output the module's artifact. -->
                <goals>
                  <goal>testCompile</goal>
                </goals>
                <configuration>
                  <skip>false</skip>
                  <useIncrementalCompilation>false</useIncrementalCompilation>
                  <compileSourceRoots>
                    <root>${project.basedir}/src/build/java</root>
                  </compileSourceRoots>
                  <outputDirectory>${converter}</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>convert</id>
                <phase>compile</phase>
                <goals>
                  <goal>java</goal>
                </goals>
                <configuration>
                  <mainClass>dev.facespace.models.Convert</mainClass>
                  <classpathScope>compile</classpathScope>
                  <additionalClasspathElements>
                    <element>${converter}</element>
                  </additionalClasspathElements>
                  <arguments>
                    <argument>${project.build.directory}/packages</argument>
                    <argument>${project.build.outputDirectory}</argument>
                    <argument>${marker}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
