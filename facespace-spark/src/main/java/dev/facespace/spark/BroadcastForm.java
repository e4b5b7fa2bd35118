package dev.facespace.spark;

import dev.facespace.detect.YuNet;
import dev.facespace.internal.model.ModelFile;
import dev.facespace.internal.model.RecipeForm;
import dev.facespace.internal.network.Installed;
import dev.facespace.network.PublishedNetwork;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A recipe or a model in its stored form, with the networks that it needs. Sent as a broadcast, it
 * is read once on each executor. Thread-safe.
 */
abstract class BroadcastForm<T> implements Serializable {
  private static final long serialVersionUID = 1L;

  private final byte[] stored;
  private final Map<PublishedNetwork, byte[]> networks = new HashMap<>();
  private transient @Nullable T value;

  private BroadcastForm(byte[] stored, Recipe recipe) {
    this.stored = stored;
    read(stored); // Parts that cannot be stored fail here on the driver, and not in every task.

    recipe
        .network()
        .ifPresent(network -> networks.put(network, Installed.require(network, "This job")));
    if (recipe.findsFaces() && recipe.detector() instanceof YuNet) {
      networks.put(PublishedNetwork.YUNET, Installed.require(PublishedNetwork.YUNET, "This job"));
    }
  }

  static BroadcastForm<Recipe> of(Recipe recipe) {
    return new BroadcastForm<>(RecipeForm.write(recipe), recipe) {
      @Override
      Recipe read(byte[] bytes) {
        return RecipeForm.read(bytes, "The recipe sent to the executors", Recipe.auto());
      }
    };
  }

  static BroadcastForm<Model> of(Model model) {
    return new BroadcastForm<>(ModelFile.toBytes(model), model.recipe()) {
      @Override
      Model read(byte[] bytes) {
        return ModelFile.fromBytes(bytes, "The model sent to the executors", Recipe.auto());
      }
    };
  }

  abstract T read(byte[] bytes);

  synchronized T get() {
    if (value == null) {
      Installed.borrow(networks);
      value = read(stored);
    }
    return value;
  }
}
