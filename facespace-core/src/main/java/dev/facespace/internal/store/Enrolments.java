package dev.facespace.internal.store;

import dev.facespace.image.Size;
import dev.facespace.internal.photo.Cutout;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Sample;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Likeness;
import dev.facespace.recipe.Member;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;

/** The faces that the model is fitted to, with their features and pixels. */
public record Enrolments(Database database, Sql sql) {
  /**
   * An enrolment.
   *
   * @param member has the enrolment's number, and an empty name for a stranger
   * @param digest of the face's features
   */
  public record Entry(Member member, long face, String digest) {}

  /**
   * Where an enrolled face came from.
   *
   * @param name the file as it was given, or ""
   * @param place {@link StoredPaths#place} of the file, if it lay on this machine
   */
  public record Provenance(String name, Optional<String> place, String view) {}

  /** The pixels that a face's features can be drawn from again. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record StoredPixels(Optional<Cutout> cutout, byte[] crop, String source) {}

  private static final String ENTRY =
      """
      SELECT enrolments.id, coalesce(name, ''), source, view, enrolments.face, digest
      FROM enrolments JOIN features USING (face)
      LEFT JOIN statements ON statements.face = enrolments.face AND kind = 'is'
      LEFT JOIN people ON people.id = person
      """;

  boolean hasAnybody() {
    return sql.exists("SELECT 1 FROM enrolments WHERE NOT stranger");
  }

  /** Everybody's faces, without the strangers, in the order of their enrolment. */
  public List<Entry> all() {
    return select("WHERE NOT stranger ORDER BY enrolments.id");
  }

  public List<Entry> of(int person) {
    return select("WHERE person = ? ORDER BY enrolments.id", person);
  }

  public Optional<Entry> numbered(long number) {
    return select("WHERE enrolments.id = ?", number).stream().findFirst();
  }

  public Optional<Entry> ofFace(long face) {
    return select("WHERE enrolments.face = ?", face).stream().findFirst();
  }

  /** The faces that came from the same file. */
  public List<Entry> from(Provenance source) {
    return source.place().isEmpty()
        ? List.of()
        : select(
            "WHERE place = ? OR (place IS NULL AND source = ? AND source <> '')",
            source.place(),
            source.name());
  }

  /** Up to {@code most} enrolments after the given one that have no template. */
  List<Entry> unprojectedAfter(long number, int most) {
    return select(
        "WHERE enrolments.id > ? AND enrolments.id NOT IN (SELECT enrolment FROM templates)"
            + " ORDER BY enrolments.id LIMIT ?",
        number,
        most);
  }

  private List<Entry> select(String condition, Object... values) {
    return sql.list(
        ENTRY + condition, row -> new Entry(member(row), row.getLong(5), row.getString(6)), values);
  }

  /** Reads a row that begins with id, name, source and view. */
  static Member member(ResultSet row) throws SQLException {
    return new Member(row.getLong(1), row.getString(2), row.getString(3), row.getString(4));
  }

  /** Those that have these very features. */
  public List<Entry> with(Appearance appearance) {
    return select("WHERE digest = ? ORDER BY enrolments.id", appearance.digest());
  }

  public Appearance appearance(Entry entry) {
    return appearance(entry.face()).orElseThrow(database::damaged);
  }

  Optional<Appearance> appearance(long face) {
    return sql.first(
        "SELECT width, height, thumbnail, features, digest FROM features WHERE face = ?",
        row -> {
          if (!DigestUtils.sha256Hex(row.getBytes(4)).equals(row.getString(5))) {
            throw database.damaged();
          }
          return appearance(row);
        },
        face);
  }

  /** Reads a row that begins with width, height, thumbnail and features. */
  static Appearance appearance(ResultSet row) throws SQLException {
    Size size = new Size(row.getInt(1), row.getInt(2));
    return new Appearance(Sample.decode(row.getBytes(4)), Sample.decode(row.getBytes(3)), size);
  }

  public List<Appearance> appearances(List<Entry> entries) {
    return entries.stream().map(this::appearance).toList();
  }

  public List<Example> examples(List<Entry> entries) {
    return entries.stream().map(entry -> new Example(entry.member(), appearance(entry))).toList();
  }

  List<Appearance> strangers() {
    return appearances(select("WHERE stranger ORDER BY enrolments.id"));
  }

  /** The signatures of each person's enrolled faces, by the person's id. */
  public Map<Integer, Matrix> signatures(Likeness likeness) {
    Map<Integer, Matrix> people = new LinkedHashMap<>();
    String named = "SELECT id FROM people WHERE name IS NOT NULL ORDER BY name";
    for (int person : sql.list(named, row -> row.getInt(1))) {
      List<Entry> own = of(person);
      if (!own.isEmpty()) {
        people.put(person, likeness.signatures(appearances(own)));
      }
    }
    return people;
  }

  /** Every face that has features, which includes those that an undo would enrol again. */
  public List<Long> described() {
    return sql.numbers("SELECT face FROM features");
  }

  public Optional<StoredPixels> pixels(long face) {
    return sql.first(
        "SELECT outline, jpeg, crop, coalesce(source, '') FROM features"
            + " LEFT JOIN cutouts USING (face) LEFT JOIN enrolments USING (face) WHERE face = ?",
        row -> new StoredPixels(cutout(row, 1), row.getBytes(3), row.getString(4)),
        face);
  }

  /** Reads an outline and the JPEG that follows it. */
  static Optional<Cutout> cutout(ResultSet row, int column) throws SQLException {
    byte[] jpeg = row.getBytes(column + 1);
    return Optional.ofNullable(row.getBytes(column))
        .map(outline -> new Cutout(Blobs.face(outline), jpeg));
  }

  /** An enrolled face's aligned crop, as JPEG. */
  public byte[] crop(Entry entry) {
    return sql.first("SELECT crop FROM features WHERE face = ?", r -> r.getBytes(1), entry.face())
        .orElseThrow(database::damaged);
  }

  /** Enrols a face that is not enrolled. It is a stranger's unless it is said to be somebody's. */
  public void add(long face, StoredSpecimen described, Provenance source) {
    describe(face, described);
    sql.run(
        "INSERT INTO enrolments VALUES (NULL, ?, ?, ?, ?, ?)",
        face,
        new Statements(sql).personOf(face).isEmpty(),
        source.name(),
        source.place(),
        source.view());
  }

  private void describe(long face, StoredSpecimen described) {
    Appearance appearance = described.appearance();
    sql.run(
        "INSERT OR IGNORE INTO features VALUES (?, ?, ?, ?, ?, ?, ?)",
        face,
        appearance.digest(),
        appearance.size().width(),
        appearance.size().height(),
        appearance.thumbnail().encode(),
        appearance.features().encode(),
        described.crop());
    described.origin().ifPresent(origin -> keep(face, origin.cutout()));
  }

  private void keep(long face, Cutout cutout) {
    sql.run(
        "INSERT OR IGNORE INTO cutouts VALUES (?, ?, ?)",
        face,
        Blobs.outline(cutout.face()),
        cutout.jpeg());
  }

  /** Hands an enrolment whose photo was unknown, with its statements, to that photo's face. */
  public void transfer(Entry entry, long face, StoredSpecimen described, Provenance source) {
    describe(face, described);
    sql.run("UPDATE statements SET face = ? WHERE face = ?", face, entry.face());
    sql.run("UPDATE enrolments SET face = ? WHERE face = ?", face, entry.face());
    setSource(face, source);
  }

  public void setSource(long face, Provenance source) {
    sql.run(
        "UPDATE enrolments SET source = ?, place = ? WHERE face = ?",
        source.name(),
        source.place(),
        face);
  }
}
