package dev.facespace.gallery;

import dev.facespace.FacespaceException;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Enrolment;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.ModelFile;
import dev.facespace.recipe.Recipe;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives the model of a gallery's present contents, and does only the work that has become due since
 * it was last asked. Thread-safe.
 */
final class Fitter {
  private static final int TEMPLATES_A_BLOCK = 1 << 16;

  /** A model, the state that it matches, and whether the file lacks it. */
  private record Fit(
      Rows.State state, Model model, Optional<Enrolment> enrolment, boolean unsaved) {}

  private final Database database;
  private final Function<Rows, Recipe> recipes;
  private volatile @Nullable Fit last;

  /** The last refit's faces by digest, so that the next one reads only new faces. */
  private Map<String, Appearance> appearances = Map.of();

  Fitter(Database database, Function<Rows, Recipe> recipes) {
    this.database = database;
    this.recipes = recipes;
  }

  Model model() {
    Fit known = last;
    if (known != null && known.state().equals(database.readRows(Rows::state))) {
      return known.model();
    }
    synchronized (this) {
      // Fitting waits until the transaction has ended, so that it holds up no writer.
      Fit fit = database.readRows(rows -> plan(rows, List.of())).get();
      last = fit;
      return fit.model();
    }
  }

  /** A model that is neither remembered nor stored. */
  synchronized Model modelWith(List<Appearance> moreStrangers) {
    return database.readRows(rows -> plan(rows, moreStrangers)).get().model();
  }

  private Supplier<Fit> plan(Rows rows, List<Appearance> moreStrangers) {
    Rows.State state = rows.state();
    Fit known = last;
    if (known != null && known.state().equals(state) && moreStrangers.isEmpty()) {
      return () -> known;
    }
    if (!rows.hasAnybody()) {
      throw new FacespaceException(rows.file() + " holds nobody yet. Enrol somebody first.");
    }
    Recipe recipe = recipes.apply(rows);
    Optional<Model> stored = moreStrangers.isEmpty() ? rows.model("fit", recipe) : Optional.empty();
    if (stored.isPresent()) {
      return () -> new Fit(state, stored.get(), Optional.empty(), false);
    }
    List<Appearance> strangers = new ArrayList<>(moreStrangers);
    strangers.addAll(rows.strangers());
    if (rows.has("base")) {
      Fit fit = onBase(rows, recipe, strangers);
      return () -> fit;
    }
    List<Example> examples = examples(rows);
    return () -> new Fit(state, recipe.fit(examples, strangers), Optional.empty(), true);
  }

  private List<Example> examples(Rows rows) {
    Map<String, Appearance> present = new HashMap<>();
    List<Example> examples = new ArrayList<>();
    for (Rows.Entry entry : rows.entries()) {
      String key = entry.member().id() + entry.digest();
      Appearance kept = appearances.get(key);
      Appearance face = kept != null ? kept : rows.appearance(entry);
      present.put(key, face);
      examples.add(new Example(entry.member(), face));
    }
    appearances = present;
    return examples;
  }

  private Fit onBase(Rows rows, Recipe recipe, List<Appearance> strangers) {
    Rows.State state = rows.state();
    appearances = Map.of();
    Enrolment enrolment =
        Optional.ofNullable(last)
            .filter(known -> known.state().epoch() == state.epoch())
            .flatMap(Fit::enrolment)
            .orElseGet(() -> Enrolment.on(rows.model("base", recipe).orElseThrow()));
    Enrolment all = withNewTemplates(rows, enrolment);
    Model model = all.toModel(() -> rows.appearances(rows.entries()), strangers);
    return new Fit(state, model, Optional.of(all), false);
  }

  private static Enrolment withNewTemplates(Rows rows, Enrolment before) {
    int length = before.base().components();
    Enrolment enrolment = before;
    while (true) {
      List<Member> members = new ArrayList<>();
      ByteArrayOutputStream weights = new ByteArrayOutputStream();
      rows.sql.each(
          "SELECT id, name, source, '', weights FROM templates CROSS JOIN faces ON id = face"
              + " WHERE face > ? AND name <> '' ORDER BY face LIMIT ?",
          row -> {
            weights.writeBytes(row.getBytes(5));
            return Rows.member(row);
          },
          members::add,
          enrolment.lastId(),
          TEMPLATES_A_BLOCK);
      if (members.isEmpty()) {
        return enrolment;
      }
      ByteBuffer block = ByteBuffer.wrap(weights.toByteArray());
      enrolment = enrolment.plus(members, Matrix.fromBytes(members.size(), length, block));
    }
  }

  /**
   * Stores the fit, so that the next program starts at once. It is only a cache: if another writer
   * is at work or the file cannot be written, the next program fits for itself.
   */
  void save() {
    Fit fit = last;
    if (fit == null || !fit.unsaved()) {
      return;
    }
    byte[] stored = ModelFile.toBytes(fit.model());
    try {
      database.connected(
          sql -> {
            sql.pragma("PRAGMA busy_timeout = 200");
            return Database.transaction(sql, unused -> store(new Rows(database, sql), fit, stored));
          });
    } catch (FacespaceException e) {
      // See above.
    }
  }

  private static boolean store(Rows rows, Fit fit, byte[] stored) {
    boolean current = rows.state().equals(fit.state());
    if (current) {
      rows.put("fit", fit.model().members().size(), stored);
    }
    return current;
  }
}
