package dev.facespace.recipe;

import dev.facespace.detect.Face;
import dev.facespace.image.Image;
import dev.facespace.internal.Internal;
import dev.facespace.internal.Lazy;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.method.Method;
import dev.facespace.internal.names.Labels;
import dev.facespace.internal.synthetic.SyntheticHeads;
import dev.facespace.internal.threshold.Cohort;
import dev.facespace.internal.threshold.EnrolledPeople;
import dev.facespace.internal.threshold.ImpostorSource;
import dev.facespace.internal.threshold.Impostors;
import dev.facespace.linalg.Matrix;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Compares faces with no training, as verification, albums and tracks need. Each face has a
 * signature, a unit vector. The similarity of two is their cosine, lowered where face space is
 * crowded, and a model of impostors tells how often different people reach it. A {@link Model}
 * judges by the same signatures if they come from a network, or if its people are few. Thread-safe.
 */
public final class Likeness {
  /** Synthetic heads enough for 276 pairs, from which a tenth can be read. */
  private static final int HEADS = 24;

  /**
   * A gallery of one allows for relatives. One claim is held to the rate itself, on pairs from LFW.
   */
  private static final double ONE_CLAIM = 0.25;

  private final Method.Signature signature;
  private final ImpostorSource source;

  private Likeness(Method.Signature signature, ImpostorSource source) {
    this.signature = signature;
    this.source = source;
  }

  /**
   * With the built-in impostors. A network that has none is shown synthetic heads, which are much
   * alike.
   */
  Likeness(Recipe recipe) {
    signature = recipe.method().signature();
    source =
        signature
            .impostors()
            .map(
                name ->
                    new ImpostorSource(
                        ImpostorSource.Kind.BUILT_IN,
                        () -> Impostors.builtIn(name, recipe.findsFaces())))
            .orElse(
                new ImpostorSource(
                    ImpostorSource.Kind.GUESSED,
                    new Lazy<>(() -> Impostors.fromLookAlikes(signatures(heads(recipe))))));
  }

  private static List<Appearance> heads(Recipe recipe) {
    return Parallel.map(
        IntStream.range(0, HEADS).boxed().toList(),
        person -> {
          Image head = SyntheticHeads.of(1).picture(person, 0);
          return recipe.specimen(head, Face.whole(head)).appearance();
        });
  }

  /** A unit vector for each face, which can be stored. */
  public Matrix signatures(List<Appearance> faces) {
    float[][] rows = new float[faces.size()][];
    Parallel.forEach(
        rows.length,
        i -> rows[i] = signature.of().apply(faces.get(i).features(), faces.get(i).thumbnail()));
    return Matrix.of(rows).withUnitRows();
  }

  /**
   * The similarity of each of some signatures, a row each, to each of some others. It is at most 1.
   */
  public Matrix similarities(Matrix signatures, Matrix others) {
    return impostors().similarities(signatures, others);
  }

  /** The share of strangers who would be this similar to at least one of so many photos. */
  public double strangerChance(double similarity, int photos) {
    // One person's photos are alike, so each further one is less than a new try.
    return impostors().chance(Impostors.closeness(similarity), Math.pow(photos, 0.8));
  }

  /** Compares a face with some photos of one person. */
  public Verification verify(Appearance face, List<Appearance> person, double falseAcceptRate) {
    Matrix own = signatures(person);
    Matrix probe = signatures(List.of(face));
    Labels one = Labels.sorted(new int[person.size()]);
    Neighbor nearest =
        Index.of(own, one.numbers(), Distance.COSINE).nearest(probe, 1).get(0).get(0);
    double chance =
        new EnrolledPeople(impostors(), own, one, ONE_CLAIM)
            .chances(probe, List.of(new EnrolledPeople.Claim(0, 0)))[0];
    return new Verification(
        chance <= falseAcceptRate, 1 - nearest.distance(), chance, nearest.row());
  }

  /** Whether a model of impostors is built in or has been fitted. If not, few faces get a name. */
  public boolean knowsStrangers() {
    return source.kind() != ImpostorSource.Kind.GUESSED;
  }

  /** See {@link ImpostorSource#fittedTo}. */
  @Internal
  public Likeness fittedTo(Supplier<Cohort> people, List<Appearance> strangers) {
    return with(source.fittedTo(people, () -> signatures(strangers)));
  }

  @Internal
  public Impostors impostors() {
    return source.impostors().get();
  }

  @Internal
  public ImpostorSource source() {
    return source;
  }

  Likeness with(ImpostorSource other) {
    return new Likeness(signature, other);
  }
}
