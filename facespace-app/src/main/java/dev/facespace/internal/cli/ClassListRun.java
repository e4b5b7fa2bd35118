package dev.facespace.internal.cli;

import dev.facespace.internal.platform.Host;
import dev.facespace.internal.synthetic.SyntheticHeads;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Runs the commonest commands once on synthetic heads. The launcher has Java record the classes
 * that this loads, and later starts map them in instead of loading them.
 */
public final class ClassListRun {
  private ClassListRun() {}

  /** Takes an empty folder to work in. */
  public static void main(String[] args) throws IOException {
    Host.dedicate();
    Path folder = Path.of(args[0]);
    SyntheticHeads heads = SyntheticHeads.of(1);
    String known = Files.createDirectory(folder.resolve("known")).toString();
    for (int i = 0; i < 24; i++) {
      heads.picture(i / 2, i % 2).write(Path.of(known, "head" + i / 2 + " (" + i % 2 + ").jpg"));
    }
    String gallery = folder.resolve("gallery").toString();
    String model = folder.resolve("model").toString();
    String photo = Path.of(known, "head0 (0).jpg").toString();
    run("enroll", gallery, known);
    run("identify", gallery, photo);
    run("identify", gallery, photo, "--format", "json");
    run("identify", gallery, photo, "--format", "csv");
    run("verify", photo, photo);
    run("train", known, "--aligned", "--recipe", "eigenfaces", "--output", model);
    run("info", model);
    run("report", model, "--output", folder.resolve("report.html").toString());
    run("cluster", known, "--gallery", gallery);
    run("cluster", known, "--gallery", gallery);
  }

  private static void run(String... args) {
    Main.run(Writer.nullWriter(), Writer.nullWriter(), args);
  }
}
