package dev.facespace.internal.threshold;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.linalg.Vectors;
import dev.facespace.linalg.Matrix;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.special.Erf;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The model of strangers: how alike the signatures of two different people can be. Immutable and
 * thread-safe.
 *
 * <p>The <em>distance</em> of two faces is one less their cosine, over the root of the product of
 * their {@linkplain Crowding rooms}. Its negated logarithm is their <em>closeness</em>, whose upper
 * tail among different people is close to normal.
 *
 * <p>The stored form is the four components in order.
 *
 * @param meanShare how much the mean of a person's signatures counts beside the single ones: {@link
 *     #OF_EMBEDDINGS} or {@link #OF_PATTERNS}
 */
public record Impostors(Crowding crowding, double mean, double deviation, double meanShare) {
  /**
   * A template's 1 is a unit vector of so many equal values. As one value it would dwarf the rest,
   * and an index that rounds to bytes could rule out few rows.
   */
  private static final int PARTS = 16;

  private static final float PART = (float) (1 / Math.sqrt(PARTS));

  /** The mean of a person's embeddings is a better embedding. */
  public static final double OF_EMBEDDINGS = 0.5;

  /** The mean of a person's textures or thumbnails is a blur that lies near everybody. */
  public static final double OF_PATTERNS = 0;

  /** The tail is laid through the closeness that these shares of pairs reach. */
  private static final double NEAR = 1 / 16.0;

  private static final double FAR = 1 / 1000.0;

  /** A quantile is trusted if so many pairs lie beyond it. */
  private static final double LEAST_PAIRS = 30;

  /** Below this, distances are rounding error. */
  private static final double SAME = 1e-7;

  /** The fewest people that can be learnt from. */
  public static final int LEAST_PEOPLE = 20;

  private static final Map<String, List<Impostors>> BUILT_IN = new ConcurrentHashMap<>();

  /**
   * One of the models that {@code facespace-bench/run Impostors} has fitted. Its file holds the
   * model for detected faces, and then the mean and deviation for ready-made crops.
   */
  public static Impostors builtIn(String name, boolean detected) {
    return BUILT_IN.computeIfAbsent(name, Impostors::load).get(detected ? 0 : 1);
  }

  private static List<Impostors> load(String name) {
    try (InputStream file = Impostors.class.getResourceAsStream(name + ".impostors")) {
      BinaryReader in =
          new BinaryReader(ByteBuffer.wrap(Objects.requireNonNull(file, name).readAllBytes()));
      Impostors detected = read(in);
      return List.of(
          detected, new Impostors(detected.crowding, in.number(), in.number(), detected.meanShare));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Lays the tail through the pairs of different people, each quantile the worst over some
   * populations.
   */
  public static Impostors fit(Crowding crowding, List<Cohort> populations, double meanShare) {
    List<double[]> all =
        populations.stream().map(new Impostors(crowding, 0, 1, meanShare)::pairs).toList();
    double far =
        Math.min(
            NEAR / 2,
            Math.max(
                FAR,
                LEAST_PAIRS / all.stream().mapToInt(pairs -> pairs.length).min().orElseThrow()));
    double atNear = worst(all, NEAR);
    double slope = (worst(all, far) - atNear) / (deviates(far) - deviates(NEAR));
    double deviation = Math.max(SAME, slope);
    return new Impostors(crowding, atNear - deviation * deviates(NEAR), deviation, meanShare);
  }

  /**
   * A cautious guess from drawn heads. The least alike tenth of their pairs came about as close as
   * one pair of real strangers in a thousand under dlib's ResNet, and closer than that under a
   * MobileFaceNet.
   */
  public static Impostors fromLookAlikes(Matrix heads) {
    double[] pairs =
        new Impostors(Crowding.EVEN, 0, 1, OF_EMBEDDINGS).pairs(Cohort.ofStrangers(heads));
    double deviation = Math.max(SAME, Math.sqrt(StatUtils.variance(pairs)));
    return new Impostors(
        Crowding.EVEN,
        StatUtils.percentile(pairs, 10) - deviation * deviates(FAR),
        deviation,
        OF_EMBEDDINGS);
  }

  /** With its deviation so many times as large. */
  public Impostors widened(double factor) {
    return new Impostors(crowding, mean, deviation * factor, meanShare);
  }

  private double[] pairs(Cohort cohort) {
    Matrix similarities = similarities(cohort.signatures(), cohort.signatures());
    DoubleStream.Builder pairs = DoubleStream.builder();
    for (int first = 0; first < similarities.rows(); first++) {
      for (int second = 0; second < first; second++) {
        if (cohort.people()[first] != cohort.people()[second]) {
          pairs.add(closeness(similarities.get(first, second)));
        }
      }
    }
    return pairs.build().toArray();
  }

  private static double worst(List<double[]> populations, double share) {
    return populations.stream()
        .mapToDouble(pairs -> StatUtils.percentile(pairs, 100 * (1 - share)))
        .max()
        .orElseThrow();
  }

  private static double deviates(double share) {
    return Math.sqrt(2) * Erf.erfcInv(2 * share);
  }

  /**
   * Each signature with a 1 after it, in parts, all over the root of its room. The inner product
   * with a {@linkplain #asProbes probe} is then the negated distance, and a mean of templates gives
   * the mean distance to them.
   */
  public Matrix templates(Matrix signatures) {
    double[] rooms = crowding.rooms(signatures);
    float[] one = new float[rooms.length * PARTS];
    Arrays.fill(one, PART);
    // A face that is far from the whole cohort may still have many like it, so spare room earns
    // nothing.
    return Matrix.beside(List.of(signatures, Matrix.of(rooms.length, PARTS, one)))
        .withRowsScaled(row -> 1 / Math.sqrt(Math.min(1, rooms[row])));
  }

  /** Templates with their last {@link #PARTS} values negated. */
  static Matrix asProbes(Matrix templates) {
    int last = templates.columns() - PARTS;
    return Matrix.beside(
        List.of(templates.columns(0, last), templates.columns(last, last + PARTS).scaled(-1)));
  }

  /** The distance of two templates. */
  public static double distance(float[] one, float[] other) {
    int last = one.length - PARTS;
    return (double) PARTS * one[last] * other[last] - Vectors.dot(one, other, last);
  }

  /** The room of a template's face, up to 1. */
  public static double room(float[] template) {
    return Math.pow(template[template.length - 1] / PART, -2);
  }

  /** One less the distance of each of some signatures, a row each, to each of some others. */
  public Matrix similarities(Matrix signatures, Matrix others) {
    Matrix products = asProbes(templates(signatures)).timesTransposed(templates(others));
    float[] values = new float[products.rows() * products.columns()];
    for (int i = 0; i < values.length; i++) {
      values[i] = 1 + products.get(i / products.columns(), i % products.columns());
    }
    return Matrix.of(products.rows(), products.columns(), values);
  }

  public static double closeness(double similarity) {
    return -Math.log(Math.max(SAME, 1 - similarity));
  }

  /** The share of strangers who come this close in at least one of so many tries. */
  public double chance(double closeness, double tries) {
    double each = Erf.erfc((closeness - mean) / deviation / Math.sqrt(2)) / 2;
    return Math.max(ImpostorTail.LEAST, -Math.expm1(tries * Math.log1p(-each)));
  }

  /** The closeness that this share of strangers reach in one try. */
  public double reachedBy(double share) {
    return mean + deviation * deviates(share);
  }

  public void write(BinaryWriter out) {
    crowding.write(out);
    out.number(mean).number(deviation).number(meanShare);
  }

  public static Impostors read(BinaryReader in) {
    return new Impostors(Crowding.read(in), in.number(), in.number(), in.number());
  }
}
