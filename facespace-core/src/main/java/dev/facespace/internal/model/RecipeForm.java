package dev.facespace.internal.model;

import dev.facespace.FacespaceException;
import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.method.Option;
import dev.facespace.internal.method.Settings;
import dev.facespace.network.PublishedNetwork;
import dev.facespace.recipe.Recipe;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * A recipe's stored form: its name; the count of options, then each key and value; the user's ONNX
 * network, or no bytes; the description of its features; and the number 2, which format 1 lacks. It
 * names no class: a user's own code is supplied again by the program that opens the file.
 */
public final class RecipeForm {
  /** Marks a metric as the user's own. */
  public static final String OWN = "own:";

  private RecipeForm() {}

  public static byte[] write(Recipe recipe) {
    Map<Option, String> values = recipe.settings().values();
    BinaryWriter out = new BinaryWriter().text(recipe.name()).integer(values.size());
    values.forEach((option, value) -> out.text(option.key()).text(value));
    out.bytes(recipe.settings().network().orElse(new byte[0]));
    return out.text(recipe.featureKey()).integer(ModelFile.VERSION).toBytes();
  }

  public static Recipe read(byte[] stored, String file, Recipe parts) {
    BinaryReader in = new BinaryReader(ByteBuffer.wrap(stored));
    String name = in.text();
    Map<Option, String> values = new HashMap<>();
    for (int count = in.integer(); count > 0; count--) {
      values.put(Option.ofKey(in.text()), in.text());
    }
    byte[] network = in.bytes();
    Settings given = parts.settings();
    boolean ownExtractor = values.containsKey(Option.EXTRACTOR);
    boolean ownDistance = values.getOrDefault(Option.METRIC, "").startsWith(OWN);
    if (ownExtractor) {
      requireSupplied(Option.EXTRACTOR, values, given, file);
    }
    if (ownDistance) {
      requireSupplied(Option.METRIC, values, given, file);
    }
    Settings settings =
        new Settings(
            values,
            ownExtractor ? given.ownExtractor().orElseThrow() : null,
            ownDistance ? given.ownDistance().orElseThrow() : null,
            network.length == 0 ? null : network);
    String features = in.text();
    Recipe recipe =
        new Recipe(name, in.hasMore() ? settings : fromFormatOne(name, settings), parts.finder());
    if (!features.equals(recipe.featureKey())) {
      throw new FacespaceException(
          "%s holds features that this Facespace does not compute (%s). Use the version that made it."
              .formatted(file, features));
    }
    return recipe;
  }

  /** In format 1, {@code auto} did not name dlib's ResNet, and gave every network its framing. */
  private static Settings fromFormatOne(String name, Settings stored) {
    Settings marked = stored.with(Option.FORMAT_1, true);
    if (stored.network().isPresent()) {
      return marked.with(Option.DLIB_FRAMING, true);
    }
    return Recipe.named(name).accepts(Option.EMBEDDING.key())
        ? marked.with(Option.EMBEDDING, PublishedNetwork.RESNET)
        : marked;
  }

  private static void requireSupplied(
      Option option, Map<Option, String> stored, Settings given, String file) {
    if (!Objects.equals(stored.get(option), given.values().get(option))) {
      throw new FacespaceException(
          "%s was made with a program's own %s, '%s'. Open it from Java, with a recipe that supplies it."
              .formatted(file, option.key(), stored.get(option)));
    }
  }
}
