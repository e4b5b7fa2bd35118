package dev.facespace.internal.store;

import dev.facespace.FacespaceException;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.model.EmptyModel;
import dev.facespace.internal.model.FrozenModel;
import dev.facespace.internal.model.ModelFile;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Example;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives the model of a gallery's present contents, and does only the work that has become due since
 * it was last asked. Thread-safe.
 */
final class Fitter {
  private static final int TEMPLATES_A_BLOCK = 1 << 16;

  /** Fewer faces on a base model are read and calibrated in less time than storing that takes. */
  static final int WORTH_PAGES = 2000;

  /** A model, the state that it matches, and whether the file lacks it. */
  private record Fit(
      StoredModels.State state, Model model, Optional<FrozenModel> frozen, boolean unsaved) {}

  private final Store store;
  private volatile @Nullable Fit last;

  /** The last refit's faces by digest, so that the next one reads only new faces. */
  private Map<String, Appearance> appearances = Map.of();

  Fitter(Store store) {
    this.store = store;
  }

  Model model() {
    Fit known = last;
    if (known != null && known.state().equals(store.read(tables -> tables.models().state()))) {
      return known.model();
    }
    synchronized (this) {
      // Fitting waits until the transaction has ended, so that it holds up no writer.
      Fit fit = store.read(tables -> plan(tables, List.of())).get();
      last = fit;
      return fit.model();
    }
  }

  /** A model that is neither remembered nor stored. */
  synchronized Model modelWith(List<Appearance> moreStrangers) {
    return store.read(tables -> plan(tables, moreStrangers)).get().model();
  }

  private Supplier<Fit> plan(Tables tables, List<Appearance> moreStrangers) {
    StoredModels.State state = tables.models().state();
    Fit known = last;
    if (known != null && known.state().equals(state) && moreStrangers.isEmpty()) {
      return () -> known;
    }
    Recipe recipe = tables.recipe();
    if (!tables.enrolments().hasAnybody()) {
      return () -> new Fit(state, EmptyModel.of(recipe), Optional.empty(), false);
    }
    // What is stored was learnt with the gallery's own strangers alone.
    Optional<byte[]> thresholds = Optional.empty();
    if (moreStrangers.isEmpty()) {
      Optional<Model> stored = tables.models().model("fit", recipe);
      if (stored.isPresent()) {
        return () -> new Fit(state, stored.get(), Optional.empty(), false);
      }
      thresholds = tables.models().get("thresholds");
    }
    List<Appearance> strangers = new ArrayList<>(moreStrangers);
    strangers.addAll(tables.enrolments().strangers());
    if (tables.models().hasBase()) {
      Fit fit = onBase(tables, strangers, thresholds);
      return () -> fit;
    }
    List<Example> examples = examples(tables);
    return () -> new Fit(state, recipe.fit(examples, strangers), Optional.empty(), true);
  }

  private List<Example> examples(Tables tables) {
    Map<String, Appearance> present = new HashMap<>();
    List<Example> examples = new ArrayList<>();
    for (Enrolments.Entry entry : tables.enrolments().all()) {
      String key = entry.member().id() + entry.digest();
      Appearance kept = appearances.get(key);
      Appearance face = kept != null ? kept : tables.enrolments().appearance(entry);
      present.put(key, face);
      examples.add(new Example(entry.member(), face));
    }
    appearances = present;
    return examples;
  }

  private Fit onBase(Tables tables, List<Appearance> strangers, Optional<byte[]> thresholds) {
    StoredModels.State state = tables.models().state();
    appearances = Map.of();
    FrozenModel known =
        Optional.ofNullable(last)
            .filter(fit -> fit.state().epoch() == state.epoch())
            .flatMap(Fit::frozen)
            .orElseGet(() -> tables.models().pagedBase(tables.recipe()));
    FrozenModel all = withNewTemplates(tables, known);
    Enrolments faces = tables.enrolments();
    Model model =
        thresholds.isPresent()
            ? all.toModel(thresholds.get())
            : all.toModel(() -> faces.appearances(faces.all()), strangers);
    return new Fit(
        state, model, Optional.of(all), thresholds.isEmpty() && all.size() >= WORTH_PAGES);
  }

  private static FrozenModel withNewTemplates(Tables tables, FrozenModel before) {
    int length = before.base().components();
    FrozenModel frozen = before;
    while (true) {
      List<Member> members = new ArrayList<>();
      ByteArrayOutputStream weights = new ByteArrayOutputStream();
      tables.sql.each(
          """
          SELECT enrolment, name, source, '', weights FROM templates
          CROSS JOIN enrolments ON enrolments.id = enrolment
          CROSS JOIN statements ON statements.face = enrolments.face AND kind = 'is'
          CROSS JOIN people ON people.id = person
          WHERE enrolment > ? ORDER BY enrolment LIMIT ?
          """,
          row -> {
            weights.writeBytes(row.getBytes(5));
            return Enrolments.member(row);
          },
          members::add,
          frozen.lastId(),
          TEMPLATES_A_BLOCK);
      if (members.isEmpty()) {
        return frozen;
      }
      ByteBuffer block = ByteBuffer.wrap(weights.toByteArray());
      frozen = frozen.plus(members, Matrix.fromBytes(members.size(), length, block));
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
    try {
      store.writeAfter(
          sql -> sql.script("PRAGMA busy_timeout = 200"), tables -> store(tables.models(), fit));
    } catch (FacespaceException e) {
      // See above.
    }
  }

  private static boolean store(StoredModels models, Fit fit) {
    if (!models.state().equals(fit.state())) {
      return false;
    }
    int faces = fit.model().members().size();
    if (fit.frozen().isPresent()) {
      BinaryWriter thresholds = new BinaryWriter();
      fit.model().fitted().calibration().write(thresholds);
      models.put("thresholds", faces, thresholds.toBytes());
      models.putPages(fit.frozen().get());
    } else {
      models.put("fit", faces, ModelFile.toBytes(fit.model()));
    }
    return true;
  }
}
