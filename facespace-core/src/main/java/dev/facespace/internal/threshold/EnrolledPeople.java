package dev.facespace.internal.threshold;

import dev.facespace.internal.names.Labels;
import dev.facespace.linalg.Matrix;
import dev.facespace.match.Distance;
import dev.facespace.match.Index;
import dev.facespace.match.Neighbor;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Tells what share of strangers would match one of some people as well as a probe does. It starts
 * from the {@link Impostors} model, and the people themselves refine that within bounds.
 * Thread-safe.
 *
 * <p>The constants were chosen by the measurements of {@code docs/strangers.md}.
 */
public final class EnrolledPeople {
  /**
   * The people after the best two whose closeness shows how crowded the gallery is near a probe.
   */
  private static final int RIVALS = 6;

  /** The best two, the rivals, and one who may be left out. */
  private static final int NEEDED = RIVALS + 3;

  /** Among fewer people, the rivals lie below the upper half that the model describes. */
  private static final int LEAST_FOR_RIVALS = 5;

  /**
   * How much their excess over the model counts against a probe (test normalisation; Auckenthaler
   * et al., 2000).
   */
  private static final double RIVALRY = 1.2;

  /** So many deviations of that are put down to chance. */
  private static final double SLACK = 0.15;

  /**
   * A few people may all be of a stranger's kind, as in a family, and the model is for people of
   * all kinds. So they count as at least this many, divided by a power of the probe's room, up to a
   * limit.
   */
  private static final double KINDRED = 4;

  private static final double KINDRED_POWER = 7;

  /**
   * The limit at which four toddlers, too, keep other toddlers out at the rate that was asked for.
   */
  private static final double MOST_KINDRED = 300;

  /**
   * Stand-ins show neither corroboration nor the far tail, which is heavier than a normal one. So
   * beyond this many people a claim's tries grow faster than the people do, by this power.
   */
  private static final double MANY = 12;

  private static final double HEAVINESS = 0.09;

  /**
   * How many deviations of closeness make one of a person's photos e times as likely to be the
   * match.
   */
  private static final double SOFTNESS = 1 / 3.0;

  /** Stand-ins refine the model by how many of them fall under this chance. */
  private static final double COUNTED = 0.1;

  /** A stranger who falls under this is taken for an enrolled person, and is left out. */
  private static final double ENROLLED = 1e-4;

  /**
   * The model weighs as much as stand-ins of whom this many are expected under {@link #COUNTED}.
   */
  private static final double PRIOR_COUNT = 2.5;

  /** Stand-ins lower every chance at most to this share. */
  private static final double LEAST_FACTOR = 0.25;

  private static final int MOST_STAND_INS = 600;

  /**
   * Whom a probe is taken for.
   *
   * @param corroboration by how many deviations other features than the signature speak for that
   */
  public record BestCandidate(int label, double corroboration) {}

  /** The people who are nearest to a probe by cosine, and the chance of the best. */
  public record NearestPeople(List<Neighbor> nearest, double chance) {
    public Neighbor best() {
      return nearest.get(0);
    }
  }

  /** Stands for whoever is closest. */
  private static final BestCandidate CLOSEST = new BestCandidate(-1, 0);

  /**
   * Look-alikes agree a little in everything, so only what lies above this many deviations
   * corroborates.
   */
  private static final double USUAL_AGREEMENT = 1;

  /** What one such deviation is worth, and the most that all are, in deviations of closeness. */
  private static final double AGREEMENT_WEIGHT = 0.2;

  private static final double MOST_AGREEMENT = 0.45;

  private final Impostors impostors;
  private final Matrix signatures;
  private final int[] labels;
  private final Index index;
  private final List<int[]> rowsOfLabel;
  private final double factor;

  /**
   * For each person who has been a candidate, the templates of their mean and then of their faces.
   */
  private final Map<Integer, float[][]> templates = new ConcurrentHashMap<>();

  /** Takes people's faces, and the factor that {@link #refinedBy} has found, or 1. */
  public EnrolledPeople(Impostors impostors, Matrix signatures, Labels people, double factor) {
    this(
        impostors,
        signatures,
        people.numbers(),
        Index.of(signatures, people.numbers(), Distance.COSINE),
        people.rows(),
        factor);
  }

  private EnrolledPeople(
      Impostors impostors,
      Matrix signatures,
      int[] labels,
      Index index,
      List<int[]> rowsOfLabel,
      double factor) {
    this.impostors = impostors;
    this.signatures = signatures;
    this.labels = labels;
    this.index = index;
    this.rowsOfLabel = rowsOfLabel;
    this.factor = factor;
  }

  /**
   * Tests the model on stand-ins: these strangers, and each person against the others. If twice as
   * many as expected fall under a chance of a tenth, all chances are doubled.
   *
   * <p>It counts rather than measures, so a person under two names, or an enrolled person among the
   * strangers, is only one more. Each person has one vote, so a burst of photos is no better known
   * than one of them.
   */
  public EnrolledPeople refinedBy(Matrix strangers) {
    int people = rowsOfLabel.size();
    int step = 1 + people / MOST_STAND_INS;
    int each = Math.max(1, Math.min(5, MOST_STAND_INS / people));
    int[] rows =
        people < 2
            ? new int[0]
            : IntStream.iterate(0, label -> label < people, label -> label + step)
                .flatMap(label -> Arrays.stream(rowsOfLabel.get(label)).limit(each))
                .toArray();
    double[] own =
        chances(signatures.selectRows(rows), probe -> labels[rows[probe]], probe -> CLOSEST);
    double[] theirs =
        Arrays.stream(chances(strangers, probe -> -1, probe -> CLOSEST))
            .filter(chance -> chance > ENROLLED)
            .toArray();
    double votes = theirs.length;
    double under = Arrays.stream(theirs).filter(chance -> chance < COUNTED).count();
    for (int i = 0; i < rows.length; i++) {
      double vote = 1.0 / Math.min(each, rowsOfLabel.get(labels[rows[i]]).length);
      votes += vote;
      under += own[i] < COUNTED ? vote : 0;
    }
    double found = (under + PRIOR_COUNT) / (COUNTED * votes + PRIOR_COUNT);

    return new EnrolledPeople(
        impostors, signatures, labels, index, rowsOfLabel, factor * Math.max(LEAST_FACTOR, found));
  }

  /**
   * For each probe, the share of strangers who would match anybody as well as it matches its
   * candidate.
   */
  public double[] chances(Matrix probes, List<BestCandidate> claims) {
    return chances(probes, probe -> -1, claims::get);
  }

  /** For each probe, up to {@code top} people and the chance of the first. */
  public List<NearestPeople> search(Matrix probes, int top) {
    List<List<Neighbor>> nearest = index.nearestLabels(probes, Math.max(top, NEEDED));
    double[] chances =
        chances(
            probes,
            nearest,
            probe -> -1,
            probe -> new BestCandidate(nearest.get(probe).get(0).label(), 0));
    return IntStream.range(0, chances.length)
        .mapToObj(
            probe ->
                new NearestPeople(nearest.get(probe).stream().limit(top).toList(), chances[probe]))
        .toList();
  }

  private double[] chances(
      Matrix faces, IntUnaryOperator leftOut, IntFunction<BestCandidate> claims) {
    return chances(faces, index.nearestLabels(faces, NEEDED), leftOut, claims);
  }

  /** A label of -1 leaves nobody out. */
  private double[] chances(
      Matrix faces,
      List<List<Neighbor>> nearest,
      IntUnaryOperator leftOut,
      IntFunction<BestCandidate> claims) {
    if (faces.rows() == 0) {
      return new double[0];
    }
    Matrix probes = impostors.templates(faces);
    double[] rooms = impostors.crowding().rooms(faces);
    double[] chances = new double[faces.rows()];
    for (int face = 0; face < chances.length; face++) {
      float[] probe = probes.row(face);
      int absent = leftOut.applyAsInt(face);
      BestCandidate claim = claims.apply(face);
      double[] ranked =
          nearest.get(face).stream()
              .filter(one -> one.label() != absent)
              .limit(RIVALS + 2)
              .mapToDouble(one -> -closeness(probe, one.label()))
              .sorted()
              .map(value -> -value)
              .toArray();
      int people = rowsOfLabel.size() - (absent < 0 ? 0 : 1);
      double closeness =
          claim.equals(CLOSEST)
              ? ranked[0]
              : closeness(probe, claim.label) + credit(claim, rooms[face]);
      double tries = Math.hypot(people, kindred(people, rooms[face]));
      chances[face] =
          impostors.chance(
              closeness - rivalry(ranked, people),
              factor
                  * tries
                  * (claim.equals(CLOSEST) ? 1 : Math.pow(Math.max(1, people / MANY), HEAVINESS)));
    }
    return chances;
  }

  /**
   * Where face space is crowded, other features agree because of the kind of face, and count for
   * little.
   */
  private double credit(BestCandidate claim, double room) {
    double deviations =
        Math.min(
            MOST_AGREEMENT, AGREEMENT_WEIGHT * Math.max(0, claim.corroboration - USUAL_AGREEMENT));
    return deviations * impostors.deviation() * Math.pow(Math.min(1, room), KINDRED_POWER);
  }

  /** Beyond four people, the rivals begin to tell. */
  private static double kindred(int people, double room) {
    return Math.min(
        MOST_KINDRED,
        KINDRED
            * Math.cbrt(Math.min(people, LEAST_FOR_RIVALS - 1))
            * Math.pow(room, -KINDRED_POWER));
  }

  /** The second best is no rival, since it may be the same person under another name. */
  private double rivalry(double[] ranked, int people) {
    if (people < LEAST_FOR_RIVALS) {
      return 0;
    }
    double excess = 0;
    for (int rank = 2; rank < ranked.length; rank++) {
      // Blom's approximation to where the order statistics of a normal sample lie.
      excess += ranked[rank] - impostors.reachedBy((rank + 0.625) / (people + 0.25));
    }
    return Math.max(
        0, RIVALRY * excess / Math.max(1, ranked.length - 1) - SLACK * impostors.deviation());
  }

  /**
   * Some of the weight goes to the person's mean, which averages out the accidents of single
   * photos. The rest is shared by the photos, so that an odd one still matches its like, and more
   * of them are not more tries.
   */
  private double closeness(float[] probe, int label) {
    float[][] own = templates.computeIfAbsent(label, this::templatesOf);
    double softness = SOFTNESS * impostors.deviation();
    double[] closeness =
        Arrays.stream(own)
            .mapToDouble(template -> Impostors.closeness(1 - Impostors.distance(probe, template)))
            .toArray();

    double best = StatUtils.max(closeness);
    double meanShare = impostors.meanShare();
    double sum = 0;
    for (int i = 0; i < closeness.length; i++) {
      sum +=
          Math.exp((closeness[i] - best) / softness)
              * (i == 0 ? meanShare : (1 - meanShare) / (closeness.length - 1));
    }
    return best + softness * Math.log(sum);
  }

  private float[][] templatesOf(int label) {
    Matrix faces = signatures.selectRows(rowsOfLabel.get(label));
    Matrix mean = Matrix.of(1, faces.columns(), Centres.mean(faces)).withUnitRows();
    Matrix all = impostors.templates(Matrix.stack(List.of(mean, faces)));
    return IntStream.range(0, all.rows()).mapToObj(all::row).toArray(float[][]::new);
  }

  public Matrix signatures() {
    return signatures;
  }

  /** By how much the stand-ins have multiplied every chance. */
  public double factor() {
    return factor;
  }
}
