package dev.facespace.internal.model;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.internal.method.Ranking;
import dev.facespace.internal.threshold.EnrolledPeople;
import dev.facespace.internal.threshold.ImpostorTail;
import dev.facespace.internal.threshold.RarePeople;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Likeness;
import dev.facespace.recipe.Recipe;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Tells how likely a stranger is to match a model's people as well as a probe does. */
public sealed interface Calibration {
  /** One share for each probe, or none at all if the labels are not people. */
  Optional<double[]> chances(List<Appearance> probes, List<Ranking> rankings);

  /** Where the thresholds come from, in a sentence. */
  String describe();

  /** Writes a number for its kind, and then its values. */
  void write(BinaryWriter out);

  /** Kinds 1 and 2 are those of format 1, which knew no crowding. */
  static Calibration read(BinaryReader in, Recipe recipe, Roster roster) {
    Likeness likeness = recipe.likeness();
    int kind = in.integer();
    return switch (kind) {
      case 0 -> new None();
      case 1, 3 ->
          new ByScore(
              likeness,
              ImpostorTail.read(in),
              in.integer(),
              in.integer(),
              Fingerprints.read(in),
              in.text(),
              kind == 1 ? RarePeople.NONE : RarePeople.read(in));
      case 2 -> new Calibrator(recipe, roster, List.of()).byLikeness(in.matrix());
      default -> ByLikeness.read(in, recipe, roster);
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
    public void write(BinaryWriter out) {
      out.integer(0);
    }
  }

  /** Judges the model's own score, by what strangers scored against so many people and faces. */
  record ByScore(
      Likeness likeness,
      ImpostorTail tail,
      int people,
      int faces,
      Fingerprints own,
      String describe,
      RarePeople rare)
      implements Calibration {
    /** The same thresholds, with no trace of the faces. */
    ByScore withoutFaces() {
      return new ByScore(
          likeness, tail, people, faces, Fingerprints.NONE, describe, RarePeople.NONE);
    }

    /** The tail for a gallery of another size. */
    ImpostorTail scaledTo(Roster roster) {
      return tail.bestOf(
          Math.max((double) roster.names().size() / people, (double) roster.size() / faces));
    }

    @Override
    public Optional<double[]> chances(List<Appearance> probes, List<Ranking> rankings) {
      return Optional.of(
          IntStream.range(0, probes.size())
              .mapToDouble(i -> chance(probes.get(i), rankings.get(i).best()))
              .toArray());
    }

    private double chance(Appearance probe, Ranking.Match best) {
      return own.has(probe)
          ? ImpostorTail.LEAST
          : Math.max(
              tail.chance(best.closeness()),
              rare.chance(
                  likeness.impostors(), () -> likeness.signatures(List.of(probe)), best.label()));
    }

    @Override
    public void write(BinaryWriter out) {
      tail.write(out.integer(3));
      own.write(out.integer(people).integer(faces));
      rare.write(out.text(describe));
    }
  }

  /** Judges a probe's {@link Likeness} to the best candidate's faces. */
  record ByLikeness(Likeness likeness, EnrolledPeople people, String describe)
      implements Calibration {
    @Override
    public Optional<double[]> chances(List<Appearance> probes, List<Ranking> rankings) {
      return Optional.of(
          people.chances(
              likeness.signatures(probes),
              rankings.stream()
                  .map(one -> new EnrolledPeople.Claim(one.best().label(), one.corroboration()))
                  .toList()));
    }

    @Override
    public void write(BinaryWriter out) {
      likeness.write(out.integer(4));
      out.matrix(people.signatures()).number(people.factor()).text(describe);
    }

    static ByLikeness read(BinaryReader in, Recipe recipe, Roster roster) {
      Likeness likeness = Likeness.read(in, recipe);
      return new ByLikeness(
          likeness,
          new EnrolledPeople(
              likeness.impostors(), in.matrix(), roster.labels().values(), in.number()),
          in.text());
    }
  }
}
