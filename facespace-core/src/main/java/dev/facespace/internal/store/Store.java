package dev.facespace.internal.store;

import dev.facespace.FacespaceException;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A gallery's file. Each method is one transaction, of one of three kinds: a {@link #read}, a
 * {@link #write} of what a scan or a grouping found, or a user's {@linkplain #act action}, which
 * can be undone. Thread-safe.
 */
public final class Store implements AutoCloseable {
  private record Stored(long stamp, Recipe recipe) {}

  private final Database database;
  private final int refitLimit;
  private final Fitter fitter = new Fitter(this);
  private volatile Recipe supplied;
  private volatile @Nullable Stored stored;
  private volatile boolean changed;

  /** The faces that were given a template since the gallery was opened. */
  private final AtomicLong projected = new AtomicLong();

  /**
   * Opens a gallery, and brings an older one to the present format.
   *
   * @param supplied gives the user's own extractor, distance or finder
   * @param refitLimit up to this many faces, every change refits the model to all of them
   */
  public Store(Path file, Recipe supplied, int refitLimit) {
    this.database = Migration.open(file);
    this.supplied = supplied;
    this.refitLimit = refitLimit;
  }

  public Path file() {
    return database.file();
  }

  Recipe recipe(StoredModels parts) {
    long stamp = parts.state().recipe();
    Stored known = stored;
    if (known == null || known.stamp() != stamp) {
      known = new Stored(stamp, parts.recipe(supplied));
      stored = known;
    }
    return known.recipe();
  }

  /** The model of the present contents, which has no members while nobody is enrolled. */
  public Model model() {
    return fitter.model();
  }

  /** The same, with thresholds learnt with these strangers as well. */
  public Model model(List<Appearance> strangers) {
    return fitter.modelWith(strangers);
  }

  public <T> T read(Function<Tables, T> work) {
    return database.read(sql -> work.apply(new Tables(this, database, sql)));
  }

  /** Stores what is not the user's doing, and so leaves their last action undoable. */
  public void write(Consumer<Tables> work) {
    writeAfter(sql -> {}, returningNothing(work));
  }

  <T> T writeAfter(Consumer<Sql> preparation, Function<Tables, T> work) {
    return database.write(preparation, sql -> work.apply(new Tables(this, database, sql)));
  }

  /**
   * Carries out a user's action. One that changes nothing leaves the file as it is.
   *
   * @param action the words that follow "Undid"
   */
  public void act(String action, Consumer<Tables> work) {
    actAndGet(action, returningNothing(work));
  }

  public <T> T actAndGet(String action, Function<Tables, T> work) {
    return writeAfter(sql -> {}, tables -> act(tables, Optional.empty(), action, work));
  }

  private static Function<Tables, Boolean> returningNothing(Consumer<Tables> work) {
    return tables -> {
      work.accept(tables);
      return true;
    };
  }

  /**
   * The action of enrolling. Its slow part, which describes the faces, comes first and holds up no
   * other writer.
   *
   * @param earlier it becomes part of this action, if that is still the {@link Tables#lastAction}
   */
  public <T> T enrol(Optional<String> earlier, Consumer<Staging> gather, Function<Tables, T> work) {
    Recipe used = read(Tables::recipe);
    return writeAfter(
        sql -> Staging.gather(sql, gather),
        tables -> {
          tables.requireRecipe(used);
          return act(tables, earlier, "the last enrolment", work);
        });
  }

  private <T> T act(
      Tables tables, Optional<String> earlier, String action, Function<Tables, T> work) {
    UndoLog log = new UndoLog(tables.sql);
    if (earlier.isPresent() && earlier.equals(log.key())) {
      log.resume();
    } else {
      log.begin(action);
    }
    T result = work.apply(tables);
    UndoLog.Effect effect = log.end();
    if (effect != UndoLog.Effect.NOTHING) {
      settle(tables, effect);
    }
    return result;
  }

  /** Takes back the last action and tells what it was, if there is one. */
  public Optional<String> undo() {
    return writeAfter(
        sql -> {},
        tables -> {
          UndoLog log = new UndoLog(tables.sql);
          Optional<String> action = log.action();
          action.ifPresent(unused -> settle(tables, log.undo()));
          return action;
        });
  }

  /** Deletes something for good: from the file's bytes, and with nothing left to undo. */
  public void erase(Consumer<Tables> deletion) {
    writeAfter(
        sql -> sql.script("PRAGMA foreign_keys = OFF"),
        tables -> {
          UndoLog log = new UndoLog(tables.sql);
          log.begin("");
          deletion.accept(tables);
          log.end();
          log.clear();
          new Summaries(tables.sql).clear();
          refit(tables);
          tables.erasure().rewriteTables();
          return tables;
        });
  }

  /**
   * Gives a gallery without faces another recipe, and perhaps a fixed model.
   *
   * @param objection the message if it has faces
   */
  public void adopt(Recipe recipe, Optional<Model> fixed, String objection) {
    write(
        tables -> {
          if (tables.sql.exists("SELECT 1 FROM enrolments UNION ALL SELECT 1 FROM files")) {
            throw new FacespaceException(objection);
          }
          new UndoLog(tables.sql).clear();
          tables.models().setRecipe(recipe);
          fixed.ifPresent(model -> new FrozenModelUpkeep(tables).fix(model));
          refit(tables);
        });
  }

  /**
   * Changes the recipe, with the features and signatures that were drawn under the new one.
   *
   * @param features is called before the transaction, and again within it for faces that came since
   */
  public void convert(Recipe recipe, Consumer<Staging> signatures, Consumer<Staging> features) {
    writeAfter(
        sql -> Staging.gather(sql, features.andThen(signatures)),
        tables -> {
          features.accept(tables.staging());
          tables.staging().replaceFeatures();
          tables.groups().markRedrawn();
          tables.models().setRecipe(recipe);
          Recipe before = supplied;
          supplied = recipe;
          try {
            refit(tables);
          } finally {
            supplied = before;
          }
          return tables;
        });
    supplied = recipe;
  }

  /** Leaves nothing in the model of the faces or the recipe that it had. */
  private void refit(Tables tables) {
    new FrozenModelUpkeep(tables).discard();
    settle(tables, UndoLog.Effect.REMOVED);
  }

  /** Brings what is derived from the record in step with a change to it. */
  private void settle(Tables tables, UndoLog.Effect effect) {
    tables.groups().markStale();
    if (effect != UndoLog.Effect.ALBUM) {
      boolean onlyAdded = effect == UndoLog.Effect.ADDED;
      FrozenModelUpkeep base = new FrozenModelUpkeep(tables);
      tables.models().touch(onlyAdded);
      if (effect == UndoLog.Effect.REMOVED) {
        base.markOutdated();
      }
      projected.addAndGet(base.update(refitLimit, onlyAdded));
      changed = true;
    }
  }

  /** Stores the model if it had to be fitted, so that the next program need not fit it again. */
  @Override
  public void close() {
    if (changed && read(tables -> new FrozenModelUpkeep(tables).isOutdated())) {
      write(this::refit);
    }
    // On a base model, a small change leaves this to the next question, to stay quick at any size.
    boolean bulk = projected.getAndSet(0) >= Fitter.WORTH_PAGES;
    if (changed
        && read(
            tables -> (bulk || !tables.models().hasBase()) && tables.enrolments().hasAnybody())) {
      fitter.model();
    }
    changed = false;
    fitter.save();
    database.close();
  }
}
