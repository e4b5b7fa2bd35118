package dev.facespace.bench;

import dev.facespace.data.Labelled;
import dev.facespace.data.Source;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.Parallel;
import dev.facespace.linalg.Sample;
import dev.facespace.linalg.Samples;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Grey pictures of one size as rows of pixels, with a label for each. */
record PixelTable(Size size, List<Sample> rows, List<Integer> people) {
  /** The pictures of a source, each turned into one or several. */
  static PixelTable read(Path source, Function<Image, List<Image>> variants) {
    List<Labelled> photos = Source.read(source);
    List<String> names = photos.stream().map(Labelled::name).distinct().toList();
    List<Sample> rows = new ArrayList<>();
    List<Integer> people = new ArrayList<>();
    Function<Labelled, List<Image>> read =
        photo -> variants.apply(Image.read(photo.file()).toGrey());
    Parallel.stream(
        photos,
        photo -> new Variants(names.indexOf(photo.name()), read.apply(photo)),
        found -> {
          for (Image picture : found.pictures()) {
            rows.add(Sample.ofUnsigned(picture.pixels()));
            people.add(found.label());
          }
        });
    return new PixelTable(read.apply(photos.get(0)).get(0).size(), rows, people);
  }

  private record Variants(int label, List<Image> pictures) {}

  /** Yale B and its mirror images. */
  static PixelTable yaleB(Bench bench) {
    return read(bench.data().resolve("yaleb"), picture -> List.of(picture, picture.mirrored()));
  }

  /** LFW's faces, each cut out at several shifts and, every other time, mirrored. */
  static PixelTable lfw(Path data, Size size, int variants) {
    return read(data.resolve("lfw/people"), picture -> crops(picture, size, variants));
  }

  static List<Image> crops(Image picture, Size size, int count) {
    List<Image> crops = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Image crop =
          picture
              .crop(new Box(60 + 2 * (i % 4), 40 + 2 * Math.floorDiv(i, 4), 125, 165))
              .resize(size);
      crops.add(i % 2 == 0 ? crop : crop.mirrored());
    }
    return crops;
  }

  PixelTable first(int count) {
    return new PixelTable(size, rows.subList(0, count), people.subList(0, count));
  }

  /** The rows, with no Gram matrix remembered from an earlier fit. */
  Samples samples() {
    return Samples.of(rows);
  }

  int[] labels() {
    return people.stream().mapToInt(Integer::intValue).toArray();
  }

  /** Writes the file that {@code fit.py} reads. */
  Path write(Path file) throws IOException {
    ByteBuffer header = ByteBuffer.allocate(Integer.BYTES * (3 + rows.size()));
    header
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(rows.size())
        .putInt(size.height())
        .putInt(size.width());
    people.forEach(header::putInt);
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      out.write(header.array());
      for (Sample row : rows) {
        out.write(row.encode(), 1, row.dimension());
      }
    }
    return file;
  }

  @Override
  public String toString() {
    return "%,d × %,d".formatted(rows.size(), size.width() * size.height());
  }
}
