package dev.facespace.internal.threshold;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.linalg.Matrix;
import java.util.List;
import java.util.function.Supplier;

/** A signature's {@link Impostors}, and where they come from. Thread-safe. */
public record ImpostorSource(Kind kind, Supplier<Impostors> impostors) {
  /**
   * For a network's own model, which is fitted whenever its gallery changes. More would slow that.
   */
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

  /** The kinds by their stored numbers. */
  private static final List<Kind> STORED = List.of(Kind.BUILT_IN, Kind.FITTED, Kind.GUESSED);

  public enum Kind {
    BUILT_IN,
    /** To the user's faces, for a network that has none built in. */
    FITTED,
    /** From synthetic heads, until there are enough faces. Few faces get a name. */
    GUESSED
  }

  /**
   * Fitted to some signatures, if none are built in and those show enough people. Otherwise this.
   *
   * @param people gives the faces of the people who are to be told apart
   * @param strangers of other people; may be none. Only they can show a crowd, such as babies, that
   *     would pass for one person.
   */
  public ImpostorSource fittedTo(Supplier<Cohort> people, Supplier<Matrix> strangers) {
    if (kind == Kind.BUILT_IN) {
      return this;
    }
    Cohort own = people.get();
    Matrix others = strangers.get();
    Cohort all = own.plus(Cohort.among(others));
    if (all.peopleCount() < Impostors.LEAST_PEOPLE) {
      return this;
    }
    Crowding crowding = Crowding.fit(own.plus(Cohort.ofStrangers(others)), CENTRES);
    List<Cohort> populations =
        own.peopleCount() < 2 * Impostors.LEAST_PEOPLE ? List.of(all) : List.of(all, own);
    Impostors fitted =
        Impostors.fit(crowding, populations, Impostors.OF_EMBEDDINGS)
            .widened(1 + FEW_PEOPLE / all.peopleCount() + (others.rows() == 0 ? 0 : MIXED));
    return new ImpostorSource(Kind.FITTED, () -> fitted);
  }

  /** Writes the kind and then, unless they are built in, the impostors. */
  void write(BinaryWriter out) {
    out.integer(STORED.indexOf(kind));
    if (kind != Kind.BUILT_IN) {
      impostors.get().write(out);
    }
  }

  /** Reads what was written in place of this one. */
  ImpostorSource read(BinaryReader in) {
    Kind stored = STORED.get(in.integer());
    Impostors own = stored == Kind.BUILT_IN ? null : Impostors.read(in);
    return own == null ? this : new ImpostorSource(stored, () -> own);
  }
}
