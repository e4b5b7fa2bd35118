package dev.facespace.bench;

import dev.facespace.data.Source;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.synthetic.SyntheticHeads;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Folders of pictures for the benchmarks, and what they have in common. */
final class Photos {
  private Photos() {}

  /** Extended Yale B and its mirror images as PGM files, a folder for each person. */
  static Path yalebWithMirrors(Bench bench) {
    Path folder = bench.scratch().resolve("yaleb");
    Parallel.map(
        Source.read(bench.data().resolve("yaleb")),
        photo -> {
          Image face = Image.read(photo.file()).toGrey();
          Path own = folder.resolve(photo.name());
          writePgm(own.resolve(photo.file().getFileName() + ".pgm"), face);
          return writePgm(own.resolve(photo.file().getFileName() + "-mirror.pgm"), face.mirrored());
        });
    return folder;
  }

  /** Synthetic heads of 64×64 as PGM files, a folder for each person. */
  static Path heads(Path folder, int firstPerson, int people, int shots) {
    SyntheticHeads heads = SyntheticHeads.of(3).withSize(new Size(64, 64));
    Parallel.forEach(
        people * shots,
        i -> {
          int person = firstPerson + i / shots;
          writePgm(
              folder.resolve("p" + person + "/" + i % shots + ".pgm"),
              heads.picture(person, i % shots).toGrey());
        });
    return folder;
  }

  private static Path writePgm(Path file, Image grey) {
    try {
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
      try (OutputStream out = Files.newOutputStream(file)) {
        String header = "P5\n" + grey.width() + " " + grey.height() + "\n255\n";
        out.write(header.getBytes(StandardCharsets.US_ASCII));
        out.write(grey.pixels());
      }
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
