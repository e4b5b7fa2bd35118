package dev.facespace.internal.method;

import dev.facespace.feature.FeatureExtractor;
import dev.facespace.internal.matcher.MatcherTrainer;
import dev.facespace.internal.matcher.MeanPull;
import dev.facespace.internal.matcher.NearestNeighbors;
import dev.facespace.internal.matcher.SpaceTrainer;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * What was set on a recipe. An option that is absent has the method's default. Immutable.
 *
 * @param values the options, as the text in which they are stored
 * @param distance what {@link Option#METRIC} names
 * @param ownNetwork the user's ONNX embedding
 */
public record Settings(
    SortedMap<Option, String> values,
    Optional<FeatureExtractor> ownExtractor,
    Optional<NamedDistance> distance,
    Optional<byte[]> ownNetwork) {
  public static final Settings NONE =
      new Settings(new TreeMap<>(), Optional.empty(), Optional.empty(), Optional.empty());

  public Settings with(Option option, Object value) {
    SortedMap<Option, String> changed = new TreeMap<>(values);
    changed.put(option, value.toString());
    return new Settings(
        changed, ownExtractor, distance, ownNetwork.filter(unused -> option != Option.EMBEDDING));
  }

  public Settings without(Option option) {
    SortedMap<Option, String> changed = new TreeMap<>(values);
    changed.remove(option);
    return new Settings(changed, ownExtractor, distance, ownNetwork);
  }

  public Settings withExtractor(FeatureExtractor own) {
    return new Settings(
        with(Option.EXTRACTOR, own.describe()).values, Optional.of(own), distance, ownNetwork);
  }

  public Settings withDistance(NamedDistance other) {
    return new Settings(
        with(Option.METRIC, other.name()).values, ownExtractor, Optional.of(other), ownNetwork);
  }

  public Settings withNetwork(byte[] onnx) {
    String digest = "sha256:" + DigestUtils.sha256Hex(onnx).substring(0, 16);
    return new Settings(
        with(Option.EMBEDDING, digest).values, ownExtractor, distance, Optional.of(onnx));
  }

  public boolean has(Option option) {
    return values.containsKey(option);
  }

  boolean is(Option option, Object value) {
    return value.toString().equals(values.get(option));
  }

  public Optional<String> text(Option option) {
    return Optional.ofNullable(values.get(option));
  }

  public Optional<Integer> integer(Option option) {
    return text(option).map(Integer::valueOf);
  }

  Optional<Double> number(Option option) {
    return text(option).map(Double::valueOf);
  }

  /** Names a probe by its nearest neighbours in a space. */
  MatcherTrainer nearestIn(SpaceTrainer spaces, MeanPull pull) {
    return new NearestNeighbors.Trainer(spaces, pull, integer(Option.NEIGHBORS).orElse(1));
  }
}
