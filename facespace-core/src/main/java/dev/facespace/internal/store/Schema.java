package dev.facespace.internal.store;

import dev.facespace.FacespaceException;
import dev.facespace.internal.Hint;
import dev.facespace.internal.model.RecipeForm;
import dev.facespace.internal.platform.PrivateFiles;
import dev.facespace.recipe.Recipe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The gallery file's format: its tables, its version, and how a new file comes to be. {@link
 * UndoLog} adds a table beside each one that an action can change.
 */
public final class Schema {
  /** {@code PRAGMA user_version}. */
  static final int VERSION = 4;

  /** {@code PRAGMA application_id}: "FSPC". */
  private static final int APPLICATION = 0x46535043;

  /** What the user gave and said. Nothing here can be computed again. */
  private static final String RECORD =
      """
      CREATE TABLE people (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT UNIQUE,            -- null for somebody whom the user has only told apart
        key TEXT                     -- the caller's own; null if they gave none
      );
      CREATE TABLE photos (          -- a picture, in however many files it lies
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        hash BLOB,                   -- its PerceptualHash; null if unknown, or if it shows no face
        width INTEGER NOT NULL,      -- 0 if unknown
        height INTEGER NOT NULL,
        min_face INTEGER NOT NULL    -- the smallest face that was looked for; 0 is the default
      );
      CREATE TABLE folders (         -- the albums
        place TEXT PRIMARY KEY,      -- a digest of the path
        path TEXT NOT NULL           -- see StoredPaths
      );
      CREATE TABLE files (           -- where an album's photo was seen
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        photo INTEGER NOT NULL REFERENCES photos DEFERRABLE INITIALLY DEFERRED,
        place TEXT UNIQUE,           -- null once the file has gone
        folder TEXT NOT NULL,        -- the place of its album
        path TEXT,                   -- kept only while it shows a face that is not forgotten
        size INTEGER NOT NULL,
        stamp INTEGER NOT NULL,      -- changes with the file's time or identity
        digest TEXT NOT NULL,        -- SHA-256 of the file
        transform BLOB,              -- from the photo's pixels to the file's; null if they are the same
        taken INTEGER,               -- seconds since 1970 by the clock of the place
        sidecars INTEGER             -- their stamp when the metadata was read; null if that is still due
      );
      CREATE TABLE faces (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        photo INTEGER REFERENCES photos DEFERRABLE INITIALLY DEFERRED, -- null if only a crop was given
        outline BLOB,                -- box and landmarks in the photo's pixels; see Blobs
        seconds REAL                 -- the time of its frame, if the photo is a video
      );
      CREATE TABLE statements (
        face INTEGER NOT NULL REFERENCES faces DEFERRABLE INITIALLY DEFERRED,
        kind TEXT NOT NULL CHECK (kind IN ('is', 'is not', 'ignored', 'forgotten')),
        person INTEGER NOT NULL,     -- 0 for the last two kinds
        PRIMARY KEY (face, kind, person)
      ) WITHOUT ROWID;
      CREATE TABLE tags (            -- what a face's tags said when they were last read or written
        face INTEGER NOT NULL,
        sidecar INTEGER NOT NULL,    -- 0 for a tag within the photo
        name TEXT NOT NULL,          -- '' in place of a forgotten one
        PRIMARY KEY (face, sidecar, name)
      ) WITHOUT ROWID;
      CREATE TABLE aliases (         -- names that tags still give to people who were renamed or merged
        name TEXT PRIMARY KEY,
        person INTEGER NOT NULL      -- 0 where the name is the digest of a forgotten one
      );
      CREATE TABLE enrolments (      -- the faces that the model is fitted to
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        face INTEGER NOT NULL UNIQUE REFERENCES faces DEFERRABLE INITIALLY DEFERRED,
        stranger INTEGER NOT NULL,   -- 1 if it only helps to set thresholds; else it 'is' somebody
        source TEXT NOT NULL,        -- the file's name, as it was given
        place TEXT,                  -- of that file, if it is known
        view TEXT NOT NULL
      );
      CREATE TABLE cutouts (         -- an enrolled face, upright, with a margin that suits any recipe
        face INTEGER PRIMARY KEY REFERENCES faces DEFERRABLE INITIALLY DEFERRED,
        outline BLOB NOT NULL,       -- in the cutout's pixels
        jpeg BLOB NOT NULL
      );
      CREATE UNIQUE INDEX people_by_key ON people (key);
      CREATE INDEX files_by_photo ON files (photo);
      CREATE INDEX files_by_digest ON files (digest);
      CREATE INDEX faces_by_photo ON faces (photo);
      CREATE INDEX statements_by_person ON statements (person, kind);
      CREATE UNIQUE INDEX one_person_a_face ON statements (face) WHERE kind = 'is';
      CREATE INDEX tags_by_name ON tags (name);
      CREATE INDEX enrolments_by_place ON enrolments (place) WHERE place IS NOT NULL;
      CREATE INDEX enrolments_by_source ON enrolments (source) WHERE source <> '';
      CREATE INDEX strangers ON enrolments (id) WHERE stranger;
      """;

  /** What is derived from the record, and the bookkeeping that tells when it is out of date. */
  private static final String DERIVED =
      """
      CREATE TABLE gallery (         -- one row
        recipe INTEGER NOT NULL,     -- random; changes with the recipe
        revision INTEGER NOT NULL,   -- random; changes with every change to the enrolled faces
        epoch INTEGER NOT NULL,      -- random; changes unless faces were only added
        fixed INTEGER NOT NULL,      -- 1 if the base model is the user's, and is never refitted
        changes INTEGER NOT NULL,    -- counts the changes to anything that grouping reads
        grouped INTEGER NOT NULL,    -- that count when the faces were last grouped; -1 after new signatures
        last_group INTEGER NOT NULL, -- the highest number that a group has had
        action TEXT,                 -- the last action in words, while it can be undone
        last_face INTEGER NOT NULL   -- the highest face number at the time of that action
      );
      CREATE TABLE parts (
        role TEXT PRIMARY KEY,       -- recipe; base: the model that templates come from; and as caches
                               -- fit: the model, or on a base model thresholds and page N (TemplatePage);
                               -- outdated: empty, and there while the base is due to be fitted again
        faces INTEGER NOT NULL,      -- how many faces there were when it was made
        stored BLOB NOT NULL
      );
      CREATE TABLE features (        -- what the recipe drew from an enrolled face
        face INTEGER PRIMARY KEY REFERENCES faces DEFERRABLE INITIALLY DEFERRED,
        digest TEXT NOT NULL,        -- SHA-256 of the features
        width INTEGER NOT NULL,
        height INTEGER NOT NULL,
        thumbnail BLOB NOT NULL,
        features BLOB NOT NULL,
        crop BLOB NOT NULL           -- the aligned face, as JPEG
      );
      CREATE TABLE templates (       -- a row for every enrolment while there is a base model
        enrolment INTEGER PRIMARY KEY,
        weights BLOB NOT NULL        -- little-endian float32
      );
      CREATE TABLE signatures (      -- what the recipe drew from an album's face
        face INTEGER PRIMARY KEY REFERENCES faces DEFERRABLE INITIALLY DEFERRED,
        vector BLOB NOT NULL         -- little-endian float32
      );
      CREATE TABLE placements (      -- where grouping put a face; a statement overrules it
        face INTEGER PRIMARY KEY,
        number INTEGER NOT NULL,     -- of its group
        fit REAL NOT NULL            -- its mean similarity to the group
      );
      CREATE TABLE groups (          -- whose a group is; one that is nobody's needs no row
        number INTEGER PRIMARY KEY,
        person INTEGER UNIQUE,       -- every face that 'is' this person lies in it
        recognised INTEGER           -- the enrolled person whom it resembles
      );
      CREATE TABLE short_clips (     -- videos that are known to be as short as a Live Photo's
        stamp INTEGER PRIMARY KEY
      );
      CREATE INDEX features_by_digest ON features (digest);
      CREATE INDEX placements_by_number ON placements (number);
      """;

  /** The tables of {@link Summaries}, which format 4 added. */
  static final String SUMMARIES =
      """
      CREATE TABLE summaries (       -- of each group and each face alone, in a large album
        face INTEGER PRIMARY KEY,    -- one of its faces
        summary BLOB NOT NULL        -- their count, trust, ids and photos, and the sum of their templates
      );
      CREATE TABLE touched_faces (   -- those that have changed since
        face INTEGER PRIMARY KEY
      );
      """;

  private Schema() {}

  /** Makes an empty gallery that only its owner can read, unless the file holds something. */
  public static void createIfAbsent(Path file, Recipe recipe) {
    try {
      if (Files.exists(file)) {
        if (Files.isRegularFile(file) && Files.size(file) == 0) {
          PrivateFiles.restrict(file);
          initialise(new Database(file), recipe);
        }
        return;
      }
      // Built under another name, so that a kill never leaves half a gallery.
      Path draft = PrivateFiles.draftOf(file);
      try {
        initialise(new Database(file).standingIn(draft), recipe);
        publish(draft, file);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw FacespaceException.writing(file, e);
    }
  }

  /** A link never replaces what another program has just made; not every disk has links. */
  private static void publish(Path draft, Path file) throws IOException {
    try {
      Files.createLink(file, draft);
    } catch (IOException | UnsupportedOperationException e) {
      if (!Files.exists(file)) {
        Files.move(draft, file);
      }
    }
  }

  private static void initialise(Database database, Recipe recipe) {
    database.write(
        sql -> {},
        sql -> {
          if (sql.number("PRAGMA user_version") == 0) {
            createTables(sql);
            sql.run("INSERT INTO parts VALUES ('recipe', 0, ?)", RecipeForm.write(recipe));
          }
          return sql;
        });
  }

  /** Makes the tables of the present version, and marks the file as having it. */
  static void createTables(Sql sql) {
    sql.script(RECORD + DERIVED + SUMMARIES + Photos.indexes());
    UndoLog.createTables(sql);
    sql.run("INSERT INTO gallery VALUES (random(), random(), random(), 0, 0, 0, 0, NULL, 0)");
    sql.run("PRAGMA application_id = " + APPLICATION);
    sql.run("PRAGMA user_version = " + VERSION);
  }

  /** A sound gallery's version. A missing, foreign, newer or cut-off file gets its own error. */
  static long check(Database database) {
    Path file = database.file();
    if (!Files.exists(file)) {
      throw new FacespaceException(file + " does not exist. Check the path.", Hint.MAKE_GALLERY);
    }
    if (Files.isDirectory(file)) {
      throw new FacespaceException(
          file + " is a folder, but a gallery is a file: people.faces, say.");
    }
    return database.read(
        sql -> {
          if (sql.number("PRAGMA application_id") != APPLICATION) {
            throw database.foreign();
          }
          long version = sql.number("PRAGMA user_version");
          if (version > VERSION) {
            throw new FacespaceException(
                "%s has gallery format %d, which is newer than this Facespace reads (%d). Upgrade Facespace."
                    .formatted(file, version, VERSION));
          }
          long bytes = sql.number("PRAGMA page_count") * sql.number("PRAGMA page_size");
          if (version < 1 || file.toFile().length() < bytes) {
            throw database.damaged();
          }
          return version;
        });
  }
}
