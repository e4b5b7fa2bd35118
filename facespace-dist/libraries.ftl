The build generates this list from the POMs. Where a library offers several licences, Facespace uses
it under the Apache License if that is one of them, and otherwise under the EPL or the MPL.

<#list dependencyMap as library>
${(library.key.groupId + ":" + library.key.artifactId)?right_pad(56)} ${library.value?join(" or ")}
</#list>
