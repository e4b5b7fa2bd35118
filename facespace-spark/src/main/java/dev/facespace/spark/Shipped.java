package dev.facespace.spark;

import dev.facespace.recipe.Model;
import dev.facespace.recipe.ModelFile;
import dev.facespace.recipe.Recipe;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A recipe or a model in its stored form. Sent as a broadcast, it is read once on each executor.
 * Thread-safe.
 */
abstract class Shipped<T> implements Serializable {
  private static final long serialVersionUID = 1L;

  private final byte[] stored;
  private transient @Nullable T value;

  private Shipped(byte[] stored) {
    this.stored = stored;
  }

  static Shipped<Recipe> of(Recipe recipe) {
    return new Shipped<>(recipe.toBytes()) {
      @Override
      Recipe read(byte[] bytes) {
        return Recipe.fromBytes(bytes, "The recipe sent to the executors", Recipe.auto());
      }
    };
  }

  static Shipped<Model> of(Model model) {
    return new Shipped<>(ModelFile.toBytes(model)) {
      @Override
      Model read(byte[] bytes) {
        return ModelFile.fromBytes(bytes, "The model sent to the executors", Recipe.auto());
      }
    };
  }

  abstract T read(byte[] bytes);

  synchronized T get() {
    if (value == null) {
      value = read(stored);
    }
    return value;
  }

  /** Fails on the driver, and not in every task, if it has parts that cannot be stored. */
  Shipped<T> checked() {
    get();
    return this;
  }
}
