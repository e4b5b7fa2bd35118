package dev.facespace.models;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** The files of one npm package whose checksum has been verified. None of its code is run. */
record NpmPackage(Map<String, byte[]> files) {
  /** Downloads {@code @scope/name@version} into a folder, unless a true copy lies there. */
  static NpmPackage fetch(String name, String sha256, Path folder)
      throws IOException, InterruptedException {
    Path archive = folder.resolve(name.substring(1).replaceAll("[/@]", "-") + ".tgz");
    if (!hasChecksum(archive, sha256)) {
      pack(name, folder);
    }
    if (!hasChecksum(archive, sha256)) {
      throw new IOException(
          "The copy of "
              + name
              + " from npm has the wrong checksum; check npm's registry setting.");
    }
    Map<String, byte[]> files = new HashMap<>();
    var bytes = new ByteArrayInputStream(Files.readAllBytes(archive));
    try (var tar = new TarArchiveInputStream(new GZIPInputStream(bytes))) {
      for (var entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        files.put(entry.getName(), tar.readAllBytes());
      }
    }
    return new NpmPackage(files);
  }

  byte[] file(String path) {
    return Objects.requireNonNull(files.get("package/" + path), path);
  }

  private static boolean hasChecksum(Path file, String sha256) throws IOException {
    return Files.exists(file) && DigestUtils.sha256Hex(Files.readAllBytes(file)).equals(sha256);
  }

  // Maven reports an exception's innermost cause, which would hide the sentence that helps.
  @SuppressWarnings("UnusedException")
  private static void pack(String name, Path folder) throws IOException, InterruptedException {
    String npm = File.separatorChar == '\\' ? "npm.cmd" : "npm";
    Process process;
    try {
      process =
          new ProcessBuilder(npm, "pack", "--ignore-scripts", "--loglevel=error", name)
              .directory(folder.toFile())
              .redirectErrorStream(true)
              .start();
    } catch (IOException e) {
      throw new IOException(
          "Building Facespace needs npm to fetch the face networks: install Node.js and try again.");
    }
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException("npm could not fetch " + name + ":\n" + output);
    }
  }
}
