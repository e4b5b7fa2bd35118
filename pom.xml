<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.facespace</groupId>
  <artifactId>facespace</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <name>Facespace</name>
  <description>Face recognition for Java, built on subspace methods.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>facespace-models</module>
    <module>facespace-core</module>
    <module>facespace-media</module>
    <module>facespace-app</module>
    <module>facespace-spark</module>
    <module>facespace-bench</module>
    <module>facespace-dist</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <javacpp.version>1.5.13</javacpp.version>
    <openblas.version>0.3.31-${javacpp.version}</openblas.version>
    <dnnl.version>3.11-${javacpp.version}</dnnl.version>
    <opencl.version>3.0-${javacpp.version}</opencl.version>
    <!-- A release ahead of JavaCPP, for their security fixes: see NewerBindings. -->
    <opencv.version>4.14.0-1.5.14</opencv.version>
    <ffmpeg.version>8.1.2-1.5.14</ffmpeg.version>
    <jackson.version>2.23.0</jackson.version>
    <sqlite.version>3.54.1.0</sqlite.version>
    <formatter.version>1.28.0</formatter.version>
    <errorprone.version>2.42.0</errorprone.version>
    <errorprone>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode</errorprone>
  </properties>

  <!-- What several modules use. -->
  <dependencyManagement>
    <dependencies>
      <dependency><groupId>dev.facespace</groupId><artifactId>facespace-models</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.facespace</groupId><artifactId>facespace-core</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.facespace</groupId><artifactId>facespace-media</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>dev.facespace</groupId><artifactId>facespace-app</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.bytedeco</groupId><artifactId>javacpp</artifactId><version>${javacpp.version}</version></dependency>
      <dependency><groupId>org.bytedeco</groupId><artifactId>openblas</artifactId><version>${openblas.version}</version></dependency>
      <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-core</artifactId><version>${jackson.version}</version></dependency>
      <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId><version>${jackson.version}</version></dependency>
      <dependency><groupId>commons-codec</groupId><artifactId>commons-codec</artifactId><version>1.22.0</version></dependency>
      <dependency><groupId>commons-io</groupId><artifactId>commons-io</artifactId><version>2.22.0</version></dependency>
      <dependency><groupId>info.picocli</groupId><artifactId>picocli</artifactId><version>4.7.7</version></dependency>
      <dependency><groupId>net.java.dev.jna</groupId><artifactId>jna</artifactId><version>5.19.1</version></dependency>
      <dependency><groupId>org.apache.commons</groupId><artifactId>commons-compress</artifactId><version>1.28.0</version></dependency>
      <dependency><groupId>org.apache.commons</groupId><artifactId>commons-math3</artifactId><version>3.6.1</version></dependency>
      <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-nop</artifactId><version>2.0.20</version></dependency>
      <!-- These two ask for their own release of JavaCPP and OpenBLAS, hence their exclusions. -->
      <dependency>
        <groupId>org.bytedeco</groupId>
        <artifactId>opencv</artifactId>
        <version>${opencv.version}</version>
        <exclusions>
          <exclusion>
            <groupId>org.bytedeco</groupId>
            <artifactId>*</artifactId>
          </exclusion>
        </exclusions>
      </dependency>
      <dependency>
        <groupId>org.bytedeco</groupId>
        <artifactId>ffmpeg</artifactId>
        <version>${ffmpeg.version}</version>
        <exclusions>
          <exclusion>
            <groupId>org.bytedeco</groupId>
            <artifactId>*</artifactId>
          </exclusion>
        </exclusions>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.13.4</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-assembly-plugin</artifactId>
          <version>3.8.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.8.1</version>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <version>3.6.4</version>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <!-- Many tests wait for a browser or a process, or keep only one core busy. -->
          <forkCount>2</forkCount>
          <!-- The optimising compiler is held back as in the launcher, since few loops repay it. -->
          <argLine>
            -Xmx4g -XX:+UseSerialGC -Djava.awt.headless=true -Dfacespace.dedicated=true --enable-native-access=ALL-UNNAMED
            -XX:Tier4InvocationThreshold=500000 -XX:Tier4MinInvocationThreshold=20
            -XX:Tier4CompileThreshold=1000000 -XX:Tier4BackEdgeThreshold=1000000
            -XX:+UnlockDiagnosticVMOptions -XX:-C1ProfileCalls -XX:-C1ProfileVirtualCalls
            -XX:-C1ProfileInlinedCalls -XX:-C1ProfileBranches -XX:-C1ProfileCheckcasts
          </argLine>
          <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
          <environmentVariables>
            <PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD>1</PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD>
            <FACESPACE_OFFLINE>1</FACESPACE_OFFLINE>
            <FACESPACE_NETWORKS>${maven.multiModuleProjectDirectory}/target/test-networks</FACESPACE_NETWORKS>
          </environmentVariables>
          <systemPropertyVariables>
            <jqwik.database />
            <jqwik.reporting.onlyFailures>true</jqwik.reporting.onlyFailures>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.2.0</version>
      </plugin>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <java>
            <includes>
              <include>src/*/java/**/*.java</include>
              <include>test-support/**/*.java</include>
              <include>consumers/**/*.java</include>
            </includes>
            <googleJavaFormat>
              <version>${formatter.version}</version>
            </googleJavaFormat>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Every module that has tests also gets the helpers in test-support/. -->
    <profile>
      <id>test-support</id>
      <activation>
        <file>
          <exists>${basedir}/src/test/java</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compileSourceRoots>
                    <root>${project.basedir}/src/test/java</root>
                    <root>${maven.multiModuleProjectDirectory}/test-support</root>
                  </compileSourceRoots>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- On unless -Dquick is given: the formatter, Error Prone, NullAway and the dependency check. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <properties>
        <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <!-- Classes left by a quick build were never checked, so always compile afresh. -->
              <staleMillis>-2000000000</staleMillis>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-XDaddTypeAnnotationsToSymbol=true</arg>
                <arg>${errorprone} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.facespace</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>${errorprone.version}</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.self="override">
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>${errorprone} -Xep:NullAway:OFF -XepOpt:NullAway:AnnotatedPackages=dev.facespace</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <!-- A module declares every library that its code uses. -->
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <id>declared</id>
                <phase>test-compile</phase>
                <goals>
                  <goal>analyze-only</goal>
                </goals>
                <configuration>
                  <failOnWarning>true</failOnWarning>
                  <ignoredUnusedDeclaredDependencies>*</ignoredUnusedDeclaredDependencies>
                  <ignoreAllNonTestScoped>true</ignoreAllNonTestScoped>
                  <!-- These come through an artifact that only bundles them. -->
                  <ignoredUsedUndeclaredDependencies>org.junit.jupiter,net.jqwik,org.apache.spark</ignoredUsedUndeclaredDependencies>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Sources and Javadoc jars, for every module that has Java sources, unless -Dquick is given. -->
    <profile>
      <id>documented</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
        <file>
          <exists>${basedir}/src/main/java</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.4.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <!-- Javadoc hides only by a tag, so it reads a copy in which each @Internal has one. -->
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <version>3.1.0</version>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <delete dir="target/documented"/>
                    <copy todir="target/documented">
                      <fileset dir="src/main/java"/>
                    </copy>
                    <replaceregexp match="(?m)^( *@\w+.*\n)* *@Internal\b" replace="/** @hidden */ \0"
                        flags="g" encoding="UTF-8">
                      <fileset dir="target/documented"/>
                    </replaceregexp>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <sourcepath>target/documented</sourcepath>
              <excludePackageNames>dev.facespace.internal:dev.facespace.internal.*</excludePackageNames>
              <doclint>all,-missing</doclint>
              <detectOfflineLinks>false</detectOfflineLinks>
              <quiet>true</quiet>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- No one version of the formatter runs on both Java 17 and Java 25. -->
    <profile>
      <id>newer-java</id>
      <activation>
        <jdk>[21,)</jdk>
      </activation>
      <properties>
        <formatter.version>1.30.0</formatter.version>
      </properties>
    </profile>

    <!-- Each picks the native libraries of the machine that builds. -->
    <profile>
      <id>on-linux-x86_64</id>
      <activation>
        <os>
          <name>linux</name>
          <arch>amd64</arch>
        </os>
      </activation>
      <properties>
        <natives>linux-x86_64</natives>
      </properties>
    </profile>
    <profile>
      <id>on-linux-arm64</id>
      <activation>
        <os>
          <name>linux</name>
          <arch>aarch64</arch>
        </os>
      </activation>
      <properties>
        <natives>linux-arm64</natives>
      </properties>
    </profile>
    <profile>
      <id>on-macosx-x86_64</id>
      <activation>
        <os>
          <family>mac</family>
          <arch>x86_64</arch>
        </os>
      </activation>
      <properties>
        <natives>macosx-x86_64</natives>
      </properties>
    </profile>
    <profile>
      <id>on-macosx-arm64</id>
      <activation>
        <os>
          <family>mac</family>
          <arch>aarch64</arch>
        </os>
      </activation>
      <properties>
        <natives>macosx-arm64</natives>
      </properties>
    </profile>
    <profile>
      <id>on-windows-x86_64</id>
      <activation>
        <os>
          <family>windows</family>
          <arch>amd64</arch>
        </os>
      </activation>
      <properties>
        <natives>windows-x86_64</natives>
      </properties>
    </profile>
    <!-- It overrides those above. Only through a profile does -D reach a dependency's POM. -->
    <profile>
      <id>for-another-platform</id>
      <activation>
        <property>
          <name>native.platform</name>
        </property>
      </activation>
      <properties>
        <natives>${native.platform}</natives>
      </properties>
    </profile>
  </profiles>
</project>
