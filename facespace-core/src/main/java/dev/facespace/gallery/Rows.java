package dev.facespace.gallery;

import dev.facespace.image.Size;
import dev.facespace.linalg.Sample;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.ModelFile;
import dev.facespace.recipe.Person;
import dev.facespace.recipe.Recipe;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;

/** Reads and writes a gallery's tables within one transaction. */
final class Rows {
  /** The name under which strangers are kept. No person can have it. */
  static final String STRANGER = "";

  /** What tells whether the faces have changed. */
  record State(long revision, long epoch, boolean fixed) {}

  /** A face, and the digest of its features. */
  record Entry(Member member, String digest) {}

  private static final String ENTRY = "SELECT id, name, source, view, digest FROM faces ";

  final Sql sql;
  private final Database database;

  Rows(Database database, Sql sql) {
    this.database = database;
    this.sql = sql;
  }

  State state() {
    return sql.first(
            "SELECT revision, epoch, fixed FROM gallery",
            row -> new State(row.getLong(1), row.getLong(2), row.getBoolean(3)))
        .orElseThrow(database::damaged);
  }

  /** Marks the faces as changed, and drops the fit that no longer matches them. */
  void touch(boolean onlyAdded) {
    sql.run("UPDATE gallery SET revision = random(), epoch = iif(?, epoch, random())", onlyAdded);
    drop("fit");
  }

  Optional<byte[]> part(String role) {
    return sql.first("SELECT stored FROM parts WHERE role = ?", row -> row.getBytes(1), role);
  }

  boolean has(String role) {
    return sql.number("SELECT count(*) FROM parts WHERE role = ?", role) > 0;
  }

  void put(String role, long faces, byte[] stored) {
    sql.run("INSERT OR REPLACE INTO parts VALUES (?, ?, ?)", role, faces, stored);
  }

  void drop(String role) {
    sql.run("DELETE FROM parts WHERE role = ?", role);
  }

  boolean isEmpty() {
    return sql.number("SELECT EXISTS (SELECT 1 FROM faces)") == 0;
  }

  boolean hasAnybody() {
    return sql.number("SELECT EXISTS (SELECT 1 FROM faces WHERE name > '')") != 0;
  }

  List<Person> people() {
    return sql.list(
        "SELECT name, count(*) FROM faces WHERE name <> '' GROUP BY name ORDER BY name",
        row -> new Person(row.getString(1), row.getInt(2)));
  }

  /** Everybody's faces, without the strangers. */
  List<Entry> entries() {
    return sql.list(ENTRY + "WHERE name <> '' ORDER BY id", Rows::entry);
  }

  List<Entry> entriesOf(String name) {
    return sql.list(ENTRY + "WHERE name = ? ORDER BY id", Rows::entry, name);
  }

  /** Up to {@code most} faces that were added after the given one, strangers among them. */
  List<Entry> entriesAfter(long id, int most) {
    return sql.list(ENTRY + "WHERE id > ? ORDER BY id LIMIT ?", Rows::entry, id, most);
  }

  private static Entry entry(ResultSet row) throws SQLException {
    return new Entry(member(row), row.getString(5));
  }

  /** Reads a row that begins with id, name, source and view. */
  static Member member(ResultSet row) throws SQLException {
    return new Member(row.getLong(1), row.getString(2), row.getString(3), row.getString(4));
  }

  Appearance appearance(Entry entry) {
    return sql.first(
            "SELECT features, thumbnail, width, height FROM appearances WHERE face = ?",
            row -> {
              byte[] features = row.getBytes(1);
              if (!DigestUtils.sha256Hex(features).equals(entry.digest())) {
                throw database.damaged();
              }
              Size size = new Size(row.getInt(3), row.getInt(4));
              return new Appearance(Sample.decode(features), Sample.decode(row.getBytes(2)), size);
            },
            entry.member().id())
        .orElseThrow(database::damaged);
  }

  List<Appearance> appearances(List<Entry> entries) {
    return entries.stream().map(this::appearance).toList();
  }

  List<Example> examples(List<Entry> entries) {
    return entries.stream().map(entry -> new Example(entry.member(), appearance(entry))).toList();
  }

  List<Appearance> strangers() {
    return appearances(entriesOf(STRANGER));
  }

  Recipe recipe(Recipe parts) {
    return Recipe.fromBytes(part("recipe").orElseThrow(database::damaged), file(), parts);
  }

  Optional<Model> model(String role, Recipe parts) {
    return part(role).map(stored -> ModelFile.fromBytes(stored, file(), parts));
  }

  String file() {
    return database.file().toString();
  }
}
