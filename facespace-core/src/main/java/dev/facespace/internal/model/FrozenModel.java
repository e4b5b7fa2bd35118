package dev.facespace.internal.model;

import dev.facespace.internal.method.NearestNeighbors;
import dev.facespace.internal.method.Ranking;
import dev.facespace.internal.method.Space;
import dev.facespace.internal.threshold.ImpostorTail;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Member;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Recipe;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Faces enrolled on a model that stays fixed: they are only projected, so adding one costs the same
 * however many there are. Immutable. Galleries use it; programs rarely need to.
 */
public final class FrozenModel {
  /** The enrolled faces that play the strangers. */
  private static final int PROBES = 400;

  private final Model base;
  private final Roster roster;
  private final NearestNeighbors.Fitted matcher;

  private FrozenModel(Model base, Roster roster, NearestNeighbors.Fitted matcher) {
    this.base = base;
    this.roster = roster;
    this.matcher = matcher;
  }

  /** Starts with nobody: the model's own training faces are left behind. */
  public static FrozenModel on(Model model) {
    Space space = model.space();
    NearestNeighbors matching = (NearestNeighbors) model.recipe().method().matching();
    NearestNeighbors.Fitted matcher = matching.overNobody(space);
    Calibration kept =
        model.calibration() instanceof Calibration.ByScore byScore
            ? byScore.withoutFaces()
            : new Calibration.None();
    Model base =
        new Model(
            model.recipe(), model.frame(), model.faceTest(), Roster.EMPTY, matcher, kept, List::of);
    return new FrozenModel(base, Roster.EMPTY, matcher);
  }

  /** The fixed model, with no names and no faces. */
  public Model base() {
    return base;
  }

  /** The {@link Member#id} of the last face that was added, or 0. */
  public long lastId() {
    return roster.size() == 0 ? 0 : roster.members().get(roster.size() - 1).id();
  }

  /** Adds faces, with the templates that {@link Model#project} gave for them. */
  public FrozenModel plus(List<Member> members, Matrix templates) {
    Roster larger = roster.plus(members);
    int[] labels = IntStream.range(roster.size(), larger.size()).map(larger::label).toArray();
    return new FrozenModel(base, larger, matcher.plus(templates, labels));
  }

  /**
   * Learns thresholds for these people.
   *
   * @param faces the members' appearances in order, asked for only if the people are few
   */
  public Model toModel(Supplier<List<Appearance>> faces, List<Appearance> strangers) {
    Recipe recipe = base.recipe();
    Calibration calibration =
        new Calibrator(recipe, roster, strangers)
            .calibrate(
                () ->
                    matcher.signatures().orElseGet(() -> recipe.likeness().signatures(faces.get())),
                this::leavePeopleOut,
                some -> matcher.rank(base.features(some), ImpostorTail.BEST_PEOPLE),
                Fingerprints.NONE);
    return new Model(
        recipe, base.frame(), base.faceTest(), roster, matcher, calibration, roster::people);
  }

  /**
   * Each face plays a stranger to the other people. Faces that the model was trained on lie further
   * apart than strangers would, so the model's own tail applies as well.
   */
  private ImpostorTail leavePeopleOut() {
    int step = (roster.size() + PROBES - 1) / PROBES;
    int[] rows = IntStream.iterate(0, row -> row < roster.size(), row -> row + step).toArray();
    List<Ranking> rankings =
        matcher.rankTemplates(matcher.templates(rows), ImpostorTail.BEST_PEOPLE + 2);
    HeldOut scores = new HeldOut();
    IntStream.range(0, rows.length)
        .forEach(i -> scores.add(roster.label(rows[i]), rankings.get(i)));
    ImpostorTail own = scores.tail();
    return base.calibration() instanceof Calibration.ByScore trained
        ? own.orWorse(trained.scaledTo(roster))
        : own;
  }
}
