package dev.facespace.internal.store;

import dev.facespace.detect.Face;
import dev.facespace.image.Affine;
import dev.facespace.image.Size;
import dev.facespace.internal.model.Origin;
import dev.facespace.internal.photo.PerceptualHash;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Likeness;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Knows a photo by its picture, and a face by its place in the photo, so that each is stored once
 * whatever file or upload it comes from.
 */
public final class Photos {
  /**
   * What was found in a picture or a video: its faces, and a row of signatures for each.
   *
   * @param hash of a video's first frame
   * @param times of each face's frame in a video; absent for a picture
   */
  public record FoundFaces(
      PerceptualHash hash,
      Size size,
      List<Face> faces,
      Matrix signatures,
      Optional<List<Double>> times) {
    public FoundFaces(PerceptualHash hash, Size size, List<Face> faces, Matrix signatures) {
      this(hash, size, faces, signatures, Optional.empty());
    }

    OptionalDouble seconds(int face) {
      return times.map(all -> OptionalDouble.of(all.get(face))).orElse(OptionalDouble.empty());
    }
  }

  /**
   * The stored photo that a picture shows.
   *
   * @param transform from the photo's pixels to the picture's
   * @param distance between their hashes
   */
  record SamePhoto(long photo, Affine transform, int distance) {
    boolean isTurned() {
      return transform.a() <= 0;
    }
  }

  /** Hashes of one picture differ in at most so many bits; see {@code docs/albums.md}. */
  private static final int SAME_PICTURE = 12;

  /** Hashes this close need no face to bear them out. */
  private static final int BEYOND_DOUBT = 2;

  /** Hashes that differ in fewer bits than there are bands share a band, and most others do too. */
  private static final int BANDS = 8;

  /** In one picture, boxes that overlap this much are one face, also for two different finders. */
  private static final double SAME_BOX = 0.4;

  /** Clear faces in one place are two people if this many strangers would be as alike. */
  private static final double OTHER_FACE = 0.01;

  private static final String CANDIDATES =
      IntStream.range(0, BANDS)
          .mapToObj(band -> band("hash", band) + " = " + band("?1", band))
          .collect(
              Collectors.joining(" OR ", "SELECT id, hash, width, height FROM photos WHERE ", ""));

  private final Tables tables;
  private final Sql sql;
  private final StoredFaces faces;

  Photos(Tables tables) {
    this.tables = tables;
    this.sql = tables.sql;
    this.faces = tables.faces();
  }

  private static String band(String hash, int band) {
    int length = PerceptualHash.BYTES / BANDS;
    return "substr(%s, %s, %s)".formatted(hash, 1 + band * length, length);
  }

  /** Multi-index hashing (Norouzi et al. 2012): near hashes are found through their equal parts. */
  static String indexes() {
    return IntStream.range(0, BANDS)
        .mapToObj(
            i -> "CREATE INDEX photos_by_band%s ON photos (%s);".formatted(i, band("hash", i)))
        .collect(Collectors.joining());
  }

  /** The number of a face that is being enrolled, which is added if it is new. */
  public long faceOf(Face face, Matrix signature, Origin origin) {
    FoundFaces picture = new FoundFaces(origin.hash(), origin.size(), List.of(face), signature);
    // Where a slight change of pose or expression is the point, it makes another example.
    boolean exact = face.landmarks().isEmpty() || !tables.recipe().namesPeople();
    SamePhoto match =
        match(picture)
            .filter(same -> !exact || (same.distance() == 0 && !same.isTurned()))
            .orElseGet(this::add);
    long id =
        Optional.ofNullable(pairs(match, picture).get(0))
            .map(StoredFaces.Stored::id)
            .orElseGet(
                () -> faces.add(match.photo(), inPhoto(face, match), OptionalDouble.empty()));
    setHash(match.photo(), origin.hash(), origin.size());
    return id;
  }

  /** The stored photo that shows the same picture. A video is known only by its bytes. */
  Optional<SamePhoto> match(FoundFaces picture) {
    if (picture.times().isPresent()) {
      return Optional.empty();
    }
    List<SamePhoto> near = new ArrayList<>();
    PerceptualHash hash = picture.hash();
    for (int turn = 0; turn < 4; turn++, hash = hash.turned()) {
      PerceptualHash wanted = hash;
      int quarters = turn;
      sql.each(
          CANDIDATES,
          row -> {
            Size size = new Size(row.getInt(3), row.getInt(4));
            int distance = wanted.distanceTo(PerceptualHash.fromBytes(row.getBytes(2)));
            return new SamePhoto(
                row.getLong(1), transform(size, picture.size(), quarters), distance);
          },
          near::add,
          wanted.toBytes());
    }
    return near.stream()
        .filter(match -> match.distance() <= SAME_PICTURE)
        .sorted(Comparator.comparingInt(SamePhoto::distance).thenComparingLong(SamePhoto::photo))
        .filter(match -> facesAgree(match, picture))
        .findFirst();
  }

  /** From a photo to a picture that needs so many quarter turns clockwise to match it. */
  private static Affine transform(Size photo, Size picture, int quarters) {
    double across = (double) picture.width() / (quarters % 2 == 0 ? photo.width() : photo.height());
    double down = (double) picture.height() / (quarters % 2 == 0 ? photo.height() : photo.width());
    return switch (quarters) {
      case 0 -> Affine.scaling(across, down);
      case 1 -> new Affine(0, across, 0, -down, 0, picture.height());
      case 2 -> new Affine(-across, 0, picture.width(), 0, -down, picture.height());
      default -> new Affine(0, -across, picture.width(), down, 0, 0);
    };
  }

  /**
   * A fixed camera takes pictures that differ only in a small figure, so the faces have the last
   * word. They have none once the picture is turned, since a finder then sees them differently.
   */
  private boolean facesAgree(SamePhoto match, FoundFaces picture) {
    if (match.isTurned()) {
      return true;
    }
    Map<Integer, StoredFaces.Stored> pairs = pairs(match, picture);
    return (!pairs.isEmpty() || match.distance() <= BEYOND_DOUBT)
        && pairs.entrySet().stream()
            .filter(pair -> isClear(pair.getValue().face()))
            .allMatch(
                pair ->
                    strangerChance(pair.getValue().id(), picture, pair.getKey()).orElse(0.0)
                        <= OTHER_FACE);
  }

  private static boolean isClear(Face face) {
    return face.isSure() && !face.landmarks().isEmpty();
  }

  /** The share of strangers who are as like a stored face as one of a picture's faces is. */
  Optional<Double> strangerChance(long stored, FoundFaces picture, int face) {
    Likeness likeness = tables.recipe().likeness();
    Matrix signature = picture.signatures().rows(face, face + 1);
    return faces
        .signature(stored)
        .or(() -> tables.enrolments().appearance(stored).map(List::of).map(likeness::signatures))
        .map(known -> likeness.similarities(known, signature).get(0, 0))
        .map(similarity -> likeness.strangerChance(similarity, 1));
  }

  /** The stored face in the place of each of the picture's faces that has one. */
  private Map<Integer, StoredFaces.Stored> pairs(SamePhoto match, FoundFaces picture) {
    List<StoredFaces.Stored> free = new ArrayList<>(faces.in(match.photo()));
    Map<Integer, StoredFaces.Stored> pairs = new HashMap<>();
    for (int i = 0; i < picture.faces().size(); i++) {
      Face found = inPhoto(picture.faces().get(i), match);
      OptionalDouble seconds = picture.seconds(i);
      Optional<StoredFaces.Stored> same =
          free.stream()
              .filter(stored -> stored.seconds().equals(seconds))
              .filter(stored -> stored.face().box().overlap(found.box()) >= SAME_BOX)
              .max(Comparator.comparingDouble(stored -> stored.face().box().overlap(found.box())));
      if (same.isPresent()) {
        free.remove(same.get());
        pairs.put(i, same.get());
      }
    }
    return pairs;
  }

  private static Face inPhoto(Face face, SamePhoto match) {
    Affine transform = match.transform();
    return transform.equals(Affine.IDENTITY) ? face : face.moved(transform.inverse());
  }

  /** Adds a photo, as yet without faces or a hash. */
  SamePhoto add() {
    long photo = sql.number("INSERT INTO photos VALUES (NULL, NULL, 0, 0, 0) RETURNING id");
    return new SamePhoto(photo, Affine.IDENTITY, 0);
  }

  /**
   * Identifies a photo that has faces and no hash yet, by a file that shows it in its own pixels.
   */
  void setHash(long photo, PerceptualHash hash, Size size) {
    sql.run(
        "UPDATE photos SET hash = ?, width = ?, height = ? WHERE id = ? AND hash IS NULL"
            + " AND EXISTS (SELECT 1 FROM faces WHERE photo = photos.id AND seconds IS NULL)",
        hash.toBytes(),
        size.width(),
        size.height(),
        photo);
  }

  Optional<PerceptualHash> hash(long photo) {
    return sql.first(
        "SELECT hash FROM photos WHERE id = ? AND hash IS NOT NULL",
        row -> PerceptualHash.fromBytes(row.getBytes(1)),
        photo);
  }

  /**
   * Stores a picture's faces in its photo, and gives their numbers. A face that is there already
   * keeps its number, and the surer of the two outlines.
   */
  List<Long> merge(SamePhoto match, FoundFaces picture) {
    Map<Integer, StoredFaces.Stored> pairs = pairs(match, picture);
    List<Long> numbers = new ArrayList<>();
    for (int i = 0; i < picture.faces().size(); i++) {
      Face found = inPhoto(picture.faces().get(i), match);
      StoredFaces.Stored known = pairs.get(i);
      long id = known == null ? faces.add(match.photo(), found, picture.seconds(i)) : known.id();
      boolean better =
          known == null
              || found.confidence() > known.face().confidence()
              || faces.signature(id).isEmpty();
      if (better && (known == null || !known.forgotten())) {
        faces.place(id, match.photo(), found);
        faces.setSignature(id, picture.signatures().rows(i, i + 1));
      }
      numbers.add(id);
    }
    return numbers;
  }
}
