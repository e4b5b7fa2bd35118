package dev.facespace.internal.method;

import dev.facespace.feature.FeatureExtractor;
import dev.facespace.image.Size;
import dev.facespace.match.Distance;
import dev.facespace.network.PixelScaling;
import dev.facespace.recipe.Metric;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * The options that were set on a recipe, as the text in which they are stored, and the parts that
 * the user supplied. An option that is absent has the method's default. Immutable.
 */
public final class Settings {
  public static final Settings NONE = new Settings(Map.of(), null, null, null);

  private final Map<Option, String> values;
  private final @Nullable FeatureExtractor extractor;
  private final @Nullable Distance distance;
  private final byte @Nullable [] network;

  public Settings(
      Map<Option, String> values,
      @Nullable FeatureExtractor extractor,
      @Nullable Distance distance,
      byte @Nullable [] network) {
    this.values = Collections.unmodifiableMap(new TreeMap<>(values));
    this.extractor = extractor;
    this.distance = distance;
    this.network = network;
  }

  public Settings with(Option option, Object value) {
    Map<Option, String> changed = new HashMap<>(values);
    changed.put(option, value.toString());
    return new Settings(
        changed,
        extractor,
        option == Option.METRIC ? null : distance,
        option == Option.EMBEDDING ? null : network);
  }

  public Settings without(Option option) {
    Map<Option, String> changed = new HashMap<>(values);
    changed.remove(option);
    return new Settings(changed, extractor, distance, network);
  }

  public Settings withExtractor(FeatureExtractor own) {
    return new Settings(with(Option.EXTRACTOR, own.describe()).values, own, distance, network);
  }

  public Settings withDistance(String name, Distance own) {
    return new Settings(with(Option.METRIC, name).values, extractor, own, network);
  }

  public Settings withNetwork(byte[] onnx) {
    String digest = "sha256:" + DigestUtils.sha256Hex(onnx).substring(0, 16);
    return new Settings(with(Option.EMBEDDING, digest).values, extractor, distance, onnx.clone());
  }

  public Map<Option, String> values() {
    return values;
  }

  public boolean has(Option option) {
    return values.containsKey(option);
  }

  public boolean is(Option option, Object value) {
    return value.toString().equals(values.get(option));
  }

  public Optional<Integer> integer(Option option) {
    return Optional.ofNullable(values.get(option)).map(Integer::valueOf);
  }

  Optional<Double> number(Option option) {
    return Optional.ofNullable(values.get(option)).map(Double::valueOf);
  }

  Optional<Size> size() {
    return Optional.ofNullable(values.get(Option.SIZE))
        .map(text -> text.split("x", 2))
        .map(sides -> new Size(Integer.parseInt(sides[0]), Integer.parseInt(sides[1])));
  }

  /** The distance to compare by, given the variances of the training weights. */
  Distance distance(Metric usual, Supplier<double[]> variances) {
    return distance != null ? distance : metric(usual).distance(variances);
  }

  private Metric metric(Metric usual) {
    return Optional.ofNullable(values.get(Option.METRIC)).map(Metric::named).orElse(usual);
  }

  public Optional<FeatureExtractor> ownExtractor() {
    return Optional.ofNullable(extractor);
  }

  public Optional<Distance> ownDistance() {
    return Optional.ofNullable(distance);
  }

  /** How the user's embedding wants its pixels. */
  PixelScaling pixelScaling() {
    return Optional.ofNullable(values.get(Option.EMBEDDING_PIXELS))
        .map(PixelScaling::parse)
        .orElse(PixelScaling.SIGNED);
  }

  /** The user's ONNX embedding. */
  public Optional<byte[]> network() {
    return Optional.ofNullable(network);
  }
}
