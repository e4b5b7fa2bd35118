package dev.facespace.internal.threshold;

import dev.facespace.internal.Text;
import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.matcher.Ranking;
import dev.facespace.internal.names.Labels;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Sample;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Tells how likely a stranger is to match a model's people as well as a probe does. */
public sealed interface Calibration {
  /**
   * One share for each probe, or none at all if the labels are not people. The probes' signatures
   * are computed only if they are asked for.
   */
  default Optional<double[]> chances(
      List<Ranking> rankings, List<Sample> thumbnails, Supplier<Matrix> signatures) {
    return Optional.empty();
  }

  /** Why the best match gets no name, in a sentence, given its {@linkplain #chances chance}. */
  default Optional<String> refusal(Ranking.Match best, double chance, double falseAcceptRate) {
    return chance <= falseAcceptRate
        ? Optional.empty()
        : Optional.of(
            "%s%% of strangers would score as high; the limit is %s%%.%s"
                .formatted(
                    Text.rounded(100 * chance, 2),
                    Text.rounded(100 * falseAcceptRate, 2),
                    warning().map(text -> " " + text).orElse("")));
  }

  /** Tells the user if the thresholds are only a guess. */
  default Optional<String> warning() {
    return Optional.empty();
  }

  /** Where the thresholds come from, in a sentence. */
  String describe();

  /** Writes a number for its kind, and then its values. */
  void write(BinaryWriter out);

  /** Kinds 1 and 2 are those of format 1, which knew no crowding. */
  static Calibration read(BinaryReader in, Calibrator calibrator) {
    int kind = in.integer();
    return switch (kind) {
      case 0 -> new None();
      case 1, 3 ->
          new ByScore(
              calibrator.source(),
              ImpostorTail.read(in),
              in.integer(),
              in.integer(),
              Fingerprints.read(in),
              in.text(),
              kind == 1 ? RarePeople.NONE : RarePeople.read(in));
      case 2 -> calibrator.bySignature(in.matrix(), Matrix.of(0, 0, new float[0]));
      case 5 -> new ByDistance(in.number());
      default -> {
        ImpostorSource source = calibrator.source().read(in);
        yield new BySignature(
            source,
            new EnrolledPeople(
                source.impostors().get(), in.matrix(), calibrator.labels(), in.number()),
            in.text());
      }
    };
  }

  /** For labels that are not people, and for a model that keeps no faces. */
  record None() implements Calibration {
    @Override
    public String describe() {
      return "None.";
    }

    @Override
    public void write(BinaryWriter out) {
      out.integer(0);
    }
  }

  /**
   * For an imported model, which knows nothing of strangers: only a face nearer than this gets a
   * name.
   */
  record ByDistance(double threshold) implements Calibration {
    @Override
    public Optional<String> refusal(Ranking.Match best, double chance, double falseAcceptRate) {
      return falseAcceptRate < 1 && best.distance() >= threshold
          ? Optional.of("Its distance is not below the threshold of " + threshold + ".")
          : Optional.empty();
    }

    @Override
    public String describe() {
      return threshold >= Double.MAX_VALUE
          ? "None, as in OpenCV: every picture gets the nearest label."
          : "OpenCV's: a distance below " + threshold + ".";
    }

    @Override
    public void write(BinaryWriter out) {
      out.integer(5).number(threshold);
    }
  }

  /** Judges the model's own score, by what impostors scored against so many people and faces. */
  record ByScore(
      ImpostorSource source,
      ImpostorTail tail,
      int people,
      int faces,
      Fingerprints own,
      String describe,
      RarePeople rare)
      implements Calibration {
    /** The same thresholds, with no trace of the faces. */
    public ByScore withoutFaces() {
      return new ByScore(source, tail, people, faces, Fingerprints.NONE, describe, RarePeople.NONE);
    }

    /** The tail for a gallery of another size. */
    public ImpostorTail scaledTo(Labels labels) {
      return tail.bestOf(
          Math.max((double) labels.names().size() / people, (double) labels.size() / faces));
    }

    @Override
    public Optional<double[]> chances(
        List<Ranking> rankings, List<Sample> thumbnails, Supplier<Matrix> signatures) {
      double[] chances = new double[rankings.size()];
      Arrays.setAll(
          chances,
          i ->
              own.has(thumbnails.get(i))
                  ? ImpostorTail.LEAST
                  : Math.max(
                      tail.chance(rankings.get(i).best().closeness()),
                      rare.chance(
                          source.impostors(),
                          () -> signatures.get().rows(i, i + 1),
                          rankings.get(i).best().label())));
      return Optional.of(chances);
    }

    @Override
    public void write(BinaryWriter out) {
      tail.write(out.integer(3));
      own.write(out.integer(people).integer(faces));
      rare.write(out.text(describe));
    }
  }

  /** Judges how close a probe's signature is to those of the best candidate. */
  record BySignature(ImpostorSource source, EnrolledPeople people, String describe)
      implements Calibration {
    @Override
    public Optional<double[]> chances(
        List<Ranking> rankings, List<Sample> thumbnails, Supplier<Matrix> signatures) {
      return Optional.of(
          people.chances(
              signatures.get(),
              rankings.stream()
                  .map(
                      one ->
                          new EnrolledPeople.BestCandidate(one.best().label(), one.corroboration()))
                  .toList()));
    }

    @Override
    public Optional<String> warning() {
      return Optional.of(describe).filter(text -> source.kind() == ImpostorSource.Kind.GUESSED);
    }

    @Override
    public void write(BinaryWriter out) {
      source.write(out.integer(4));
      out.matrix(people.signatures()).number(people.factor()).text(describe);
    }
  }
}
