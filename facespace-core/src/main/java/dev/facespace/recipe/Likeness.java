package dev.facespace.recipe;

import dev.facespace.detect.Face;
import dev.facespace.image.Image;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.method.Method;
import dev.facespace.internal.synthetic.SyntheticHeads;
import dev.facespace.internal.threshold.Cohort;
import dev.facespace.internal.threshold.Crowding;
import dev.facespace.internal.threshold.EnrolledPeople;
import dev.facespace.internal.threshold.Impostors;
import dev.facespace.linalg.Matrix;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Compares faces with no training. Each face has a signature, a unit vector. The similarity of two
 * is their cosine, lowered where face space is crowded, and a model of strangers tells how often
 * different people reach it. Thread-safe.
 */
public final class Likeness {
  private static final int HEADS = 24;

  /** For a network's own model of strangers, which is fitted whenever its gallery changes. */
  private static final int CENTRES = 48;

  /**
   * A few people show less of the tail than there is, so it is widened by this over their number.
   */
  private static final double FEW_PEOPLE = 3;

  /**
   * Pairs from any photos are less alike than a gallery's visitors. This held a MobileFaceNet to
   * its rate on CFP.
   */
  private static final double MIXED = 0.06;

  /**
   * A gallery of one allows for relatives. One claim is held to the rate itself, on pairs from LFW.
   */
  private static final double ONE_CLAIM = 0.25;

  private final Recipe recipe;
  private final boolean fitted;
  private volatile @Nullable Impostors impostors;

  /** With the model that was fitted for the network, or else with the recipe's own. */
  Likeness(Recipe recipe, @Nullable Impostors fitted) {
    this.recipe = recipe;
    this.fitted = fitted != null;
    this.impostors = fitted;
  }

  /** A unit vector for each face, which can be stored. */
  public Matrix signatures(List<Appearance> faces) {
    Method method = recipe.method();
    float[][] rows = new float[faces.size()][];
    Parallel.forEach(rows.length, i -> rows[i] = method.signature(faces.get(i)));
    return Matrix.of(rows).withUnitRows();
  }

  /**
   * With a model of strangers that is fitted to some signatures, if the network has none built in
   * and they show enough people. Otherwise this.
   *
   * @param people gives the faces of the people who are to be told apart
   * @param strangers of other people; may be none. Only they can show a crowd, such as babies, that
   *     would pass for one person.
   */
  public Likeness fittedTo(Supplier<Cohort> people, List<Appearance> strangers) {
    if (recipe.method().impostors().isPresent()) {
      return this;
    }
    Cohort own = people.get();
    Matrix others = strangers.isEmpty() ? own.signatures().rows(0, 0) : signatures(strangers);
    Cohort all = own.plus(Cohort.among(others));
    if (all.peopleCount() < Impostors.LEAST_PEOPLE) {
      return this;
    }
    Crowding crowding = Crowding.fit(own.plus(Cohort.ofStrangers(others)), CENTRES);
    List<Cohort> populations =
        own.peopleCount() < 2 * Impostors.LEAST_PEOPLE ? List.of(all) : List.of(all, own);
    return new Likeness(
        recipe,
        Impostors.fit(crowding, populations, Impostors.OF_EMBEDDINGS)
            .widened(1 + FEW_PEOPLE / all.peopleCount() + (strangers.isEmpty() ? 0 : MIXED)));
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
    int[] labels = new int[person.size()];
    Neighbor nearest = Index.of(own, labels, Distance.COSINE).nearest(probe, 1).get(0).get(0);
    double chance =
        new EnrolledPeople(impostors(), own, labels, ONE_CLAIM)
            .chances(probe, List.of(new EnrolledPeople.Claim(0, 0)))[0];
    return new Verification(
        chance <= falseAcceptRate, 1 - nearest.distance(), chance, nearest.row());
  }

  /** For Facespace's own packages. */
  public Impostors impostors() {
    Impostors known = impostors;
    if (known == null) {
      known =
          recipe
              .method()
              .impostors()
              .map(name -> Impostors.builtIn(name, recipe.findsFaces()))
              .orElseGet(this::amongHeads);
      impostors = known;
    }
    return known;
  }

  /** Whether a model of strangers is built in or has been fitted. If not, few faces get a name. */
  public boolean knowsStrangers() {
    return fitted || recipe.method().impostors().isPresent();
  }

  /**
   * Writes 0 if the model of strangers is built in, or else 1 or 2 for a fitted or a makeshift one,
   * and that.
   */
  public void write(BinaryWriter out) {
    if (recipe.method().impostors().isPresent()) {
      out.integer(0);
    } else {
      impostors().write(out.integer(fitted ? 1 : 2));
    }
  }

  public static Likeness read(BinaryReader in, Recipe recipe) {
    int kind = in.integer();
    Likeness likeness = new Likeness(recipe, kind == 1 ? Impostors.read(in) : null);
    if (kind == 2) {
      likeness.impostors = Impostors.read(in);
    }
    return likeness;
  }

  /** Nothing is known of the network, so it is shown synthetic heads, which are much alike. */
  private Impostors amongHeads() {
    SyntheticHeads heads = SyntheticHeads.of(1);
    List<Appearance> faces =
        Parallel.map(
            IntStream.range(0, HEADS).boxed().toList(),
            person -> {
              Image head = heads.picture(person, 0);
              return recipe.specimen(head, Face.whole(head)).appearance();
            });
    return Impostors.fromLookAlikes(signatures(faces));
  }
}
