package dev.facespace.gallery;

import dev.facespace.recipe.Recipe;

/** The faces seen in an album's photos, which are kept in the gallery's file. */
public final class Sightings {
  /** Statements that each end in {@code ");\n"}. */
  static final String TABLES = "";

  final Database database;

  Sightings(Database database) {
    this.database = database;
  }

  /** Within {@link Gallery#forget}, before the person's enrolled faces are deleted. */
  static void forget(Rows rows, Recipe recipe, String name) {}

  /** Within a rename or a merge. */
  static void relabel(Rows rows, String name, String newName) {}

  /** Whether a change of recipe would lose anything. */
  static boolean isEmpty(Rows rows) {
    return true;
  }
}
