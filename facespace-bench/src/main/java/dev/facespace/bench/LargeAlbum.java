package dev.facespace.bench;

import dev.facespace.album.Album;
import dev.facespace.data.Pictures;
import dev.facespace.detect.Face;
import dev.facespace.gallery.Gallery;
import dev.facespace.image.Affine;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.photo.PerceptualHash;
import dev.facespace.internal.store.AlbumFiles;
import dev.facespace.internal.store.Enrolments;
import dev.facespace.internal.store.Photos;
import dev.facespace.internal.store.StoredSpecimen;
import dev.facespace.internal.store.Tables;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An album of 100,000 photos of 12 megapixels, with a face each. The k-th of its 2,000 people has a
 * share of them in proportion to 1 / k. Three in four have been named, with four enrolled faces.
 *
 * <p>The signatures are a {@link Population}'s, and the enrolled faces are real ones. The files are
 * hard links to a few photos, but the index gives each a digest of its own, so each is decoded.
 */
final class LargeAlbum {
  static final int FACES = 100_000;
  static final int PEOPLE = 2_000;

  /** The largest person, a usual one and a usual group, whose first photos can be enrolled. */
  static final int LARGEST = 1;

  static final int USUAL = 245;
  static final int UNNAMED = 244;

  private static final int ENROLLED_A_PERSON = 4;
  private static final int REAL_FILES_A_PERSON = 60;
  private static final int ORIGINALS = 40;
  private static final double PIXELS = 12e6;
  private static final double HARMONIC =
      IntStream.rangeClosed(1, PEOPLE).mapToDouble(k -> 1.0 / k).sum();

  private record Original(Path file, Size size, Face face) {}

  private final Path folder;
  private final List<Original> originals;
  private final Random random = new Random(1);

  private LargeAlbum(Path folder, List<Original> originals) {
    this.folder = folder;
    this.originals = originals;
  }

  static int facesOf(int person) {
    return (int) Math.round(FACES / HARMONIC / person) + (person == LARGEST ? shortfall() : 0);
  }

  private static int shortfall() {
    return FACES
        - IntStream.rangeClosed(1, PEOPLE).map(k -> (int) Math.round(FACES / HARMONIC / k)).sum();
  }

  static String nameOf(int person) {
    return "Name " + person;
  }

  /** The file of a person's photo, counted from 0. */
  static String fileOf(int person, int photo) {
    return person + "/" + photo + ".jpg";
  }

  /** Fills an empty gallery and a new folder. */
  static void make(Bench bench, Gallery gallery, Path folder) throws IOException {
    Recipe recipe = gallery.recipe();
    Matrix signatures;
    try (Gallery sample = Gallery.open(bench.scratch().resolve("sample.faces"))) {
      Album.in(sample).update(List.of(bench.data().resolve("lfw/people")), note -> {});
      signatures = new Population(sample).draw(FACES, LargeAlbum::facesOf);
    }
    LargeAlbum album = new LargeAlbum(folder, originals(bench, recipe));
    List<List<Long>> faces = new ArrayList<>();
    gallery.store().write(tables -> faces.addAll(album.fill(tables, signatures)));
    Iterator<Specimen> real = realFaces(bench, recipe).iterator();
    gallery.store().act("naming", tables -> name(tables, faces, real));
    // A small change clears that out of the undo log, as naming them one by one would have.
    gallery.rename(nameOf(PEOPLE - 1), "Last");
    Album.in(gallery).update(List.of(folder), note -> {});
  }

  private static List<Original> originals(Bench bench, Recipe recipe) {
    List<Original> originals = new ArrayList<>();
    for (Path file : Pictures.find(bench.data().resolve("wider"))) {
      Image small = Image.read(file);
      List<Face> faces = recipe.find(small);
      if (!faces.isEmpty() && faces.get(0).isSure()) {
        double scale = Math.sqrt(PIXELS / (double) small.size().area());
        Size size = new Size((int) (scale * small.width()), (int) (scale * small.height()));
        Path copy = bench.scratch().resolve(file.getFileName());
        small.resize(size).write(copy);
        originals.add(new Original(copy, size, faces.get(0).moved(Affine.scaling(scale, scale))));
      }
      if (originals.size() == ORIGINALS) {
        break;
      }
    }
    return originals;
  }

  private static List<Specimen> realFaces(Bench bench, Recipe recipe) {
    List<Path> files =
        Stream.of("lfw/people", "utk")
            .flatMap(set -> Pictures.find(bench.data().resolve(set)).stream())
            .toList();
    return Parallel.map(files, file -> recipe.specimens(Image.read(file))).stream()
        .flatMap(faces -> faces.stream().limit(1))
        .toList();
  }

  /** Gives each person's face ids. */
  private List<List<Long>> fill(Tables tables, Matrix signatures) {
    tables.files().addFolder(folder);
    List<List<Long>> faces = new ArrayList<>();
    int row = 0;
    for (int person = 1; person <= PEOPLE; person++) {
      int first = row;
      for (int photo = 0, count = facesOf(person); photo < count; photo++, row++) {
        boolean isReal =
            Set.of(LARGEST, USUAL, UNNAMED).contains(person) && photo < REAL_FILES_A_PERSON;
        add(tables, fileOf(person, photo), isReal, signatures.rows(row, row + 1));
      }
      faces.add(IntStream.range(first, row).mapToObj(i -> i + 1L).toList());
    }
    return faces;
  }

  private void add(Tables tables, String name, boolean isReal, Matrix signature) {
    Original original = originals.get(random.nextInt(originals.size()));
    Path file = folder.resolve(name);
    byte[] hash = new byte[PerceptualHash.BYTES];
    random.nextBytes(hash);
    try {
      Files.createDirectories(file.getParent());
      if (isReal) {
        byte[] trailer = name.getBytes(StandardCharsets.UTF_8);
        Files.write(Files.copy(original.file(), file), trailer, StandardOpenOption.APPEND);
      } else {
        Files.createLink(file, original.file());
      }
      BasicFileAttributes is = Files.readAttributes(file, BasicFileAttributes.class);
      var stat = new AlbumFiles.DiskFile(file, folder, is.size(), AlbumFiles.DiskFile.stamp(is));
      var picture =
          new Photos.FoundFaces(
              PerceptualHash.fromBytes(hash), original.size(), List.of(original.face()), signature);
      String digest = isReal ? AlbumFiles.digestOf(file) : name;
      tables.files().add(new AlbumFiles.ReadFile(stat, digest, 0, picture));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** One face in ten is left for grouping to place, as one from a later photo would be. */
  private static void name(Tables tables, List<List<Long>> faces, Iterator<Specimen> real) {
    for (int person = 1; person <= PEOPLE; person++) {
      if (person % 4 != 0) {
        int id = tables.people().obtain(nameOf(person));
        List<Long> own = faces.get(person - 1);
        own.subList(0, own.size() * 9 / 10).forEach(face -> tables.statements().is(face, id));
        for (long face : own.subList(0, ENROLLED_A_PERSON)) {
          var source = new Enrolments.Provenance("", Optional.empty(), "");
          tables.enrolments().add(face, StoredSpecimen.of(real.next()), source);
        }
      }
    }
  }
}
