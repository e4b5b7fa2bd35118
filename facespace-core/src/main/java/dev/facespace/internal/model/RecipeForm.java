package dev.facespace.internal.model;

import dev.facespace.FacespaceException;
import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.method.Option;
import dev.facespace.internal.method.Settings;
import dev.facespace.network.PublishedNetwork;
import dev.facespace.recipe.Metric;
import dev.facespace.recipe.Recipe;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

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
    Map<Option, String> values = recipe.settled().settings().values();
    BinaryWriter out = new BinaryWriter().text(recipe.name()).integer(values.size());
    values.forEach((option, value) -> out.text(option.key()).text(value));
    out.bytes(recipe.settings().ownNetwork().orElse(new byte[0]));
    return out.text(recipe.featureKey()).integer(ModelFile.VERSION).toBytes();
  }

  public static Recipe read(byte[] stored, String file, Recipe parts) {
    BinaryReader in = new BinaryReader(stored);
    String name = in.text();
    SortedMap<Option, String> values = new TreeMap<>();
    for (int count = in.integer(); count > 0; count--) {
      values.put(Option.ofKey(in.text()), in.text());
    }
    byte[] network = in.bytes();
    Settings given = parts.settings();
    Optional<String> metric = Optional.ofNullable(values.get(Option.METRIC));
    Settings settings =
        new Settings(
            values,
            Optional.ofNullable(values.get(Option.EXTRACTOR))
                .map(
                    own ->
                        supplied(Option.EXTRACTOR, own, given, file).ownExtractor().orElseThrow()),
            metric.map(
                own ->
                    own.startsWith(OWN)
                        ? supplied(Option.METRIC, own, given, file).distance().orElseThrow()
                        : Metric.named(own).distance()),
            Optional.of(network).filter(bytes -> bytes.length > 0));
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
    if (stored.ownNetwork().isPresent()) {
      return marked.with(Option.DLIB_FRAMING, true);
    }
    return Recipe.named(name).accepts(Option.EMBEDDING.key())
        ? marked.with(Option.EMBEDDING, PublishedNetwork.RESNET)
        : marked;
  }

  /** The given settings, if they hold the user's own part of this name. */
  private static Settings supplied(Option option, String name, Settings given, String file) {
    if (!given.text(option).equals(Optional.of(name))) {
      throw new FacespaceException(
          "%s was made with a program's own %s, '%s'. Open it from Java, with a recipe that supplies it."
              .formatted(file, option.key(), name));
    }
    return given;
  }
}
