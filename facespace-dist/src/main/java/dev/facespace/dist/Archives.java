package dev.facespace.dist;

import dev.facespace.network.Networks;
import dev.facespace.network.PublishedNetwork;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Writes a zip file for each platform, from the jars on its own class path. */
public final class Archives {
  /** In NOTICE, the generated list of libraries follows this. */
  private static final String LIST = "\nJava libraries\n--------------\n";

  private static final Pattern LICENCE =
      Pattern.compile(
          "(?i)(.*/)?([^/]*(licen[cs]e|notice|copying)[^/]*(?<!\\.class|\\.xml)|share/licenses/.*[^/])");

  private static final int EXECUTABLE = 0100755;
  private static final int READABLE = 0100644;

  private final Path project;
  private final Path target;
  private final String name;

  private Archives(Path project, String version) {
    this.project = project;
    this.target = project.resolve("facespace-dist/target");
    this.name = "facespace-" + version;
  }

  /** Takes the project's folder and version. */
  public static void main(String[] args) throws IOException {
    Archives archives = new Archives(Path.of(args[0]), args[1]);
    archives.writeNotice();
    archives.gatherNetworks();
    for (Platform platform : Platform.values()) {
      archives.write(platform);
    }
  }

  private void writeNotice() throws IOException {
    String notice = Files.readString(project.resolve("NOTICE"));
    Files.writeString(
        target.resolve("NOTICE"),
        notice.substring(0, notice.indexOf(LIST))
            + LIST
            + Files.readString(target.resolve("libraries.txt")));
  }

  /** Those that this machine has. */
  private void gatherNetworks() throws IOException {
    Path folder = Files.createDirectories(target.resolve("networks"));
    for (Path earlier : files(folder)) {
      Files.delete(earlier);
    }
    Networks carried = Networks.of(Map.of("FACESPACE_NETWORKS", folder.toString()));
    for (PublishedNetwork network : PublishedNetwork.values()) {
      Networks.standard().file(network).ifPresent(carried::add);
    }
  }

  private void write(Platform platform) throws IOException {
    try (var zip = new ZipArchiveOutputStream(target.resolve(name + "-" + platform + ".zip"))) {
      Path launcher = project.resolve("facespace-app/src/main/launcher/" + platform.launcher());
      add(zip, platform.launcher(), Files.newInputStream(launcher), EXECUTABLE);
      for (String part : List.of("README.md", "CHANGELOG.md", "LICENSE", "docs")) {
        addAll(zip, project.resolve(part));
      }
      addAll(zip, target.resolve("NOTICE"));
      addAll(zip, target.resolve("networks"));
      addAll(zip, project.resolve("facespace-dist/licenses"));
      for (String jar : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
        if (jar.endsWith(".jar") && platform.takes(new File(jar).getName())) {
          addJar(zip, new File(jar), platform);
        }
      }
    }
  }

  /** Adds what the platform needs of a jar, and the licence texts that it holds. */
  private void addJar(ZipArchiveOutputStream zip, File jar, Platform platform) throws IOException {
    Path trimmed = target.resolve("trimmed.jar");
    try (ZipFile whole = ZipFile.builder().setFile(jar).get();
        var kept = new ZipArchiveOutputStream(trimmed)) {
      whole.copyRawEntries(kept, entry -> platform.keeps(entry.getName()));
      for (ZipArchiveEntry entry : Collections.list(whole.getEntries())) {
        if (LICENCE.matcher(entry.getName()).matches()) {
          String file = entry.getName().substring(entry.getName().lastIndexOf('/') + 1);
          add(
              zip,
              "licenses/" + jar.getName().replace(".jar", "/") + file,
              whole.getInputStream(entry),
              READABLE);
        }
      }
    }
    add(zip, "lib/" + jar.getName(), Files.newInputStream(trimmed), READABLE);
    Files.delete(trimmed);
  }

  /** A file, or a folder with all that it holds. */
  private void addAll(ZipArchiveOutputStream zip, Path top) throws IOException {
    for (Path file : files(top)) {
      String path = top.resolveSibling("").relativize(file).toString();
      add(zip, path.replace(File.separatorChar, '/'), Files.newInputStream(file), READABLE);
    }
  }

  private void add(ZipArchiveOutputStream zip, String path, InputStream contents, int mode)
      throws IOException {
    try (contents) {
      ZipArchiveEntry entry = new ZipArchiveEntry(name + "/" + path);
      entry.setUnixMode(mode);
      // Jars and weights hardly shrink.
      entry.setMethod(
          path.matches("(lib|networks)/.*") ? ZipArchiveEntry.STORED : ZipArchiveEntry.DEFLATED);
      zip.putArchiveEntry(entry);
      contents.transferTo(zip);
      zip.closeArchiveEntry();
    }
  }

  private static List<Path> files(Path top) throws IOException {
    try (Stream<Path> all = Files.walk(top)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
