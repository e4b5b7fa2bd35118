package dev.facespace.recipe;

import dev.facespace.internal.codec.Decoder;
import dev.facespace.internal.codec.Encoder;
import dev.facespace.internal.threshold.Tail;
import dev.facespace.linalg.Matrix;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Tells how likely a stranger is to match a model's people as well as a probe does. */
sealed interface Calibration {
  /** With fewer people, leaving some out changes the space too much to learn from. */
  int ENOUGH_PEOPLE = 10;

  /** With fewer faces, what they show of the tail is less sure than the constants. */
  int ENOUGH_FACES = 60;

  /** One share for each probe, or none at all if the labels are not people. */
  Optional<double[]> chances(List<Appearance> probes, List<Ranking> rankings);

  /** Where the thresholds come from, in a sentence. */
  String describe();

  void write(Encoder out);

  static Calibration read(Decoder in, Recipe recipe, Roster roster) {
    return switch (in.integer()) {
      case 0 -> new None();
      case 1 ->
          new ByScore(Tail.read(in), in.integer(), in.integer(), Fingerprints.read(in), in.text());
      default -> new BySignature(recipe.likeness(), in.matrix(), roster, Tail.read(in), in.text());
    };
  }

  /** For labels that are not people, and for a model that keeps no faces. */
  record None() implements Calibration {
    @Override
    public Optional<double[]> chances(List<Appearance> probes, List<Ranking> rankings) {
      return Optional.empty();
    }

    @Override
    public String describe() {
      return "None.";
    }

    @Override
    public void write(Encoder out) {
      out.integer(0);
    }
  }

  /** Judges the model's own score, by what strangers scored against so many people and faces. */
  record ByScore(Tail tail, int people, int faces, Fingerprints own, String describe)
      implements Calibration {
    /** The same thresholds, with no trace of the faces. */
    ByScore withoutFaces() {
      return new ByScore(tail, people, faces, Fingerprints.NONE, describe);
    }

    /** The tail for a gallery of another size. */
    Tail scaledTo(Roster roster) {
      return tail.bestOf(
          Math.max((double) roster.names().size() / people, (double) roster.size() / faces));
    }

    @Override
    public Optional<double[]> chances(List<Appearance> probes, List<Ranking> rankings) {
      return Optional.of(
          IntStream.range(0, probes.size())
              .mapToDouble(
                  i ->
                      own.has(probes.get(i))
                          ? Tail.LEAST
                          : tail.chance(rankings.get(i).best().closeness()))
              .toArray());
    }

    @Override
    public void write(Encoder out) {
      tail.write(out.integer(1));
      own.write(out.integer(people).integer(faces));
      out.text(describe);
    }
  }

  /** Judges a probe's {@link Likeness} to the best candidate's faces: for small galleries. */
  final class BySignature implements Calibration {
    private final Likeness likeness;
    private final Matrix signatures;
    private final Roster roster;
    private final Tail tail;
    private final String description;

    BySignature(
        Likeness likeness, Matrix signatures, Roster roster, Tail tail, String description) {
      this.likeness = likeness;
      this.signatures = signatures;
      this.roster = roster;
      this.tail = tail;
      this.description = description;
    }

    @Override
    public Optional<double[]> chances(List<Appearance> probes, List<Ranking> rankings) {
      Matrix similarities = likeness.signatures(probes).timesTransposed(signatures);
      double[] chances = new double[probes.size()];
      for (int probe = 0; probe < chances.length; probe++) {
        int label = rankings.get(probe).best().label();
        double best = -1;
        for (int row = 0; row < roster.size(); row++) {
          best = roster.label(row) == label ? Math.max(best, similarities.get(probe, row)) : best;
        }
        chances[probe] = tail.chance(Likeness.closeness(best));
      }
      return Optional.of(chances);
    }

    @Override
    public String describe() {
      return description;
    }

    @Override
    public void write(Encoder out) {
      tail.write(out.integer(2).matrix(signatures));
      out.text(description);
    }
  }
}
