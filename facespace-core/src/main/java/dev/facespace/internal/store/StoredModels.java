package dev.facespace.internal.store;

import dev.facespace.internal.Parallel;
import dev.facespace.internal.model.FrozenModel;
import dev.facespace.internal.model.ModelFile;
import dev.facespace.internal.model.RecipeForm;
import dev.facespace.internal.model.TemplatePage;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A gallery's recipe and stored models, and the numbers that tell when they have changed. */
public record StoredModels(Database database, Sql sql) {
  /** See the table {@code gallery}. */
  record State(long recipe, long revision, long epoch, boolean fixed) {}

  State state() {
    return sql.first(
            "SELECT recipe, revision, epoch, fixed FROM gallery",
            row -> new State(row.getLong(1), row.getLong(2), row.getLong(3), row.getBoolean(4)))
        .orElseThrow(database::damaged);
  }

  public boolean isFixed() {
    return state().fixed();
  }

  /** The model that templates come from. */
  public Optional<Model> base(Recipe supplied) {
    return model("base", supplied);
  }

  public boolean hasBase() {
    return has("base");
  }

  /** Marks the enrolled faces as changed, and drops the caches that no longer match them. */
  void touch(boolean onlyAdded) {
    sql.run("UPDATE gallery SET revision = random(), epoch = iif(?, epoch, random())", onlyAdded);
    drop("fit");
    drop("thresholds");
    if (!onlyAdded) {
      sql.run("DELETE FROM parts WHERE role GLOB 'page *'");
    }
  }

  /** The base model with the faces of the stored pages, each decoded while the next is read. */
  FrozenModel pagedBase(Recipe supplied) {
    List<String> roles =
        sql.list(
            "SELECT role FROM parts WHERE role GLOB 'page *' ORDER BY role",
            row -> row.getString(1));
    Iterable<byte[]> stored = () -> roles.stream().map(role -> get(role).orElseThrow()).iterator();
    return FrozenModel.on(base(supplied).orElseThrow())
        .withPages(Parallel.map(stored, TemplatePage::read));
  }

  /** Stores the pages that hold faces which are not in one yet. */
  void putPages(FrozenModel model) {
    int stored = (int) sql.number("SELECT sum(faces) FROM parts WHERE role GLOB 'page *'");
    int size = FrozenModel.FACES_A_PAGE;
    for (int from = stored - stored % size;
        stored < model.size() && from < model.size();
        from += size) {
      put(
          String.format(Locale.ROOT, "page %010d", from),
          Math.min(size, model.size() - from),
          model.page(from));
    }
  }

  Optional<byte[]> get(String role) {
    return sql.first("SELECT stored FROM parts WHERE role = ?", row -> row.getBytes(1), role);
  }

  boolean has(String role) {
    return sql.exists("SELECT 1 FROM parts WHERE role = ?", role);
  }

  void put(String role, long faces, byte[] stored) {
    sql.run("INSERT OR REPLACE INTO parts VALUES (?, ?, ?)", role, faces, stored);
  }

  void drop(String role) {
    sql.run("DELETE FROM parts WHERE role = ?", role);
  }

  Recipe recipe(Recipe supplied) {
    byte[] stored = get("recipe").orElseThrow(database::damaged);
    return RecipeForm.read(stored, database.file().toString(), supplied);
  }

  void setRecipe(Recipe recipe) {
    put("recipe", 0, RecipeForm.write(recipe));
    sql.run("UPDATE gallery SET recipe = random(), fixed = 0");
  }

  Optional<Model> model(String role, Recipe supplied) {
    return get(role).map(bytes -> ModelFile.fromBytes(bytes, database.file().toString(), supplied));
  }
}
