package dev.facespace.internal.store;

import dev.facespace.FacespaceException;
import dev.facespace.recipe.Recipe;
import java.util.Optional;

/** A gallery's tables within one transaction. Not thread-safe. */
public final class Tables {
  final Sql sql;
  private final Store store;
  private final Database database;

  Tables(Store store, Database database, Sql sql) {
    this.store = store;
    this.database = database;
    this.sql = sql;
  }

  public Recipe recipe() {
    return store.recipe(models());
  }

  /** Refuses to store what was described under another recipe than the present one. */
  public void requireRecipe(Recipe used) {
    if (!recipe().toString().equals(used.toString())) {
      throw new FacespaceException(
          database.file() + " was given another recipe meanwhile. Run this again.");
    }
  }

  public StoredModels models() {
    return new StoredModels(database, sql);
  }

  public People people() {
    return new People(sql);
  }

  public Statements statements() {
    return new Statements(sql);
  }

  public Tags tags() {
    return new Tags(sql);
  }

  public FileMetadata metadata() {
    return new FileMetadata(sql);
  }

  public Enrolments enrolments() {
    return new Enrolments(database, sql);
  }

  public Photos photos() {
    return new Photos(this);
  }

  public StoredFaces faces() {
    return new StoredFaces(sql);
  }

  public AlbumFiles files() {
    return new AlbumFiles(this);
  }

  public Groups groups() {
    return new Groups(sql);
  }

  public AlbumFaces albumFaces() {
    return new AlbumFaces(sql);
  }

  public Catalog catalog() {
    return new Catalog(sql);
  }

  public Confirmations confirmations() {
    return new Confirmations(sql);
  }

  /** What was gathered before this transaction. */
  public Staging staging() {
    return new Staging(sql);
  }

  /** A key that tells the action that an undo would take back from others. */
  public Optional<String> lastAction() {
    return new UndoLog(sql).key();
  }

  public Erasure erasure() {
    return new Erasure(sql);
  }
}
