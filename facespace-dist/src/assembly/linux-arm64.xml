<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>linux-arm64</id>
  <componentDescriptors>
    <componentDescriptor>common.xml</componentDescriptor>
  </componentDescriptors>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>org.bytedeco:*:jar:linux-arm64:*</include>
      </includes>
    </dependencySet>
  </dependencySets>
</assembly>
